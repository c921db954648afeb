#include "io/text/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// What fits on a screen beside the log.
constexpr size_t kMaxWarnings = 20;
/// Enough for a deep hierarchical name.
constexpr size_t kMaxShownLength = 200;

}  // namespace

std::string TextFile::message(std::string_view place, std::string_view cause) const {
  const std::string_view before = text.substr(0, offsetOf(place));
  const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return fmt::format("{}:{}: {}", name, std::ranges::count(before, lineEnd) + 1, cause);
}

void TextFile::fail(std::string_view place, std::string_view cause) const {
  throw InputError(message(place, cause));
}

std::string shown(std::string_view word) {
  const size_t length = std::min({word.size(), word.find_first_of("\r\n"), kMaxShownLength});
  std::string text = "'";
  for (const unsigned char c : word.substr(0, length)) {
    text +=
        c >= ' ' && c <= '~' ? std::string(1, static_cast<char>(c)) : fmt::format("\\x{:02X}", c);
  }
  return text + (length < word.size() ? "...'" : "'");
}

void Warnings::add(const TextFile& file, std::string_view place, const std::string& cause) {
  if (causes_.insert(cause).second && messages_.size() < kMaxWarnings) {
    messages_.push_back(file.message(place, cause));
  }
}

std::vector<std::string> Warnings::messages() const {
  std::vector<std::string> all = messages_;
  if (causes_.size() > all.size()) {
    all.push_back(fmt::format("{} more warnings are not shown", causes_.size() - all.size()));
  }
  return all;
}

}  // namespace mikami
