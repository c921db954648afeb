#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mikami {

/// A file in memory. A place in it is a view into `text`; lines are counted only for messages.
struct TextFile {
  std::string name;
  std::string_view text;

  [[nodiscard]] size_t offsetOf(std::string_view place) const {
    return static_cast<size_t>(place.data() - text.data());
  }
  /// `file:line: cause`.
  [[nodiscard]] std::string message(std::string_view place, std::string_view cause) const;
  /// Throws `InputError`.
  [[noreturn]] void fail(std::string_view place, std::string_view cause) const;
};

/// A word of the input as a message shows it: in quotes, on one line, and cut if it is long.
/// Bytes that a terminal would hide or act on are shown in hexadecimal.
std::string shown(std::string_view word);

/// Keeps each cause once, and only the first few, since a library repeats its faults in each cell.
class Warnings {
 public:
  void add(const TextFile& file, std::string_view place, const std::string& cause);
  [[nodiscard]] std::vector<std::string> messages() const;

 private:
  std::set<std::string> causes_;
  std::vector<std::string> messages_;
};

}  // namespace mikami
