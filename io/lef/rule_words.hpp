#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "router/model/geometry.hpp"

namespace mikami {

/// Reads the words of one rule from left to right. Keywords match in any case. A missing or
/// malformed number throws `InputError`.
class RuleWords {
 public:
  RuleWords(std::span<const std::string_view> words, int32_t unitsPerMicron)
      : words_(words), unitsPerMicron_(unitsPerMicron) {}

  [[nodiscard]] bool atEnd() const { return next_ == words_.size(); }
  [[nodiscard]] bool atNumber() const;
  [[nodiscard]] bool sees(std::string_view keyword) const;
  /// Steps over the next word if it is this keyword.
  bool accept(std::string_view keyword);
  void expect(std::string_view keyword);

  std::string_view word();
  double number();
  int32_t count();
  /// Microns, to the nearest database unit.
  Coord length();
  /// Square microns, to the nearest square database unit.
  int64_t area();

  /// The rule's keywords in upper case, without its numbers: how reports name it.
  [[nodiscard]] std::string form() const;

 private:
  [[noreturn]] void fail(std::string_view expected) const;

  std::span<const std::string_view> words_;
  int32_t unitsPerMicron_;
  size_t next_ = 0;
};

std::string upperCase(std::string_view word);

}  // namespace mikami
