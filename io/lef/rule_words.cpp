#include "io/lef/rule_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

std::optional<double> numberIn(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

std::string upperCase(std::string_view word) {
  std::string upper(word);
  std::ranges::transform(upper, upper.begin(),
                         [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  return upper;
}

bool RuleWords::atNumber() const { return !atEnd() && numberIn(words_[next_]).has_value(); }

bool RuleWords::sees(std::string_view keyword) const {
  return !atEnd() && upperCase(words_[next_]) == keyword;
}

bool RuleWords::accept(std::string_view keyword) {
  if (!sees(keyword)) return false;
  ++next_;
  return true;
}

void RuleWords::expect(std::string_view keyword) {
  if (!accept(keyword)) fail(keyword);
}

std::string_view RuleWords::word() {
  if (atEnd()) fail("another word");
  return words_[next_++];
}

double RuleWords::number() {
  const std::optional<double> value = atEnd() ? std::nullopt : numberIn(words_[next_]);
  if (!value) fail("a number");
  ++next_;
  return *value;
}

int32_t RuleWords::count() {
  const double value = number();
  if (value < 0 || value > kMaxCoord || value != std::floor(value)) {
    --next_;
    fail("a count");
  }
  return static_cast<int32_t>(value);
}

Coord RuleWords::length() {
  const double units = number() * unitsPerMicron_;
  // Widths such as 99999 stand for "no limit".
  return static_cast<Coord>(std::lround(std::clamp<double>(units, -kMaxCoord, kMaxCoord)));
}

int64_t RuleWords::area() {
  const double units = number() * unitsPerMicron_ * unitsPerMicron_;
  return std::llround(std::clamp(units, 0.0, double{kMaxCoord} * kMaxCoord));
}

std::string RuleWords::form() const {
  std::string keywords;
  for (const std::string_view word : words_) {
    if (numberIn(word)) continue;
    if (!keywords.empty()) keywords += ' ';
    keywords += upperCase(word);
  }
  return keywords;
}

void RuleWords::fail(std::string_view expected) const {
  const std::string found = atEnd() ? "its end" : fmt::format("'{}'", words_[next_]);
  throw InputError(fmt::format("expected {} in {}, found {}", expected, words_.front(), found));
}

}  // namespace mikami
