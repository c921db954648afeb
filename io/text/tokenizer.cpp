#include "io/text/tokenizer.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace mikami {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Comes with text pasted from a document, and looks like a space in an editor.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

constexpr bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

template <class Number>
bool parse(std::string_view word, Number& value) {
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  return error == std::errc() && stop == end;
}

}  // namespace

Tokenizer::Tokenizer(const TextFile& file, Coord unit, size_t offset)
    : file_(&file),
      end_(file.text.data() + file.text.size()),
      unit_(unit),
      last_(file.text.substr(offset, 0)) {
  if (offset == 0 && file.text.starts_with(kByteOrderMark)) offset = kByteOrderMark.size();
  scanFrom(file.text.data() + offset);
}

void Tokenizer::scanFrom(const char* at) {
  const char* const end = end_;
  while (true) {
    while (at != end && isBlank(*at)) ++at;
    if (at == end || *at != '#') break;
    while (at != end && *at != '\n' && *at != '\r') ++at;
  }
  const char* const start = at;
  if (at != end && *at == '"') {
    at = endOfString(at);
  } else if (at != end && *at++ != ';') {
    while (at != end && !isBlank(*at) && (*at != ';' || at[-1] == '\\')) ++at;
  }
  ahead_ = {start, static_cast<size_t>(at - start)};
}

const char* Tokenizer::endOfString(const char* quote) const {
  for (const char* at = quote + 1; at != end_; ++at) {
    if (*at == '"') return at + 1;
    if (*at == '\\' && at + 1 != end_) ++at;
  }
  file_->fail({quote, 1}, "this quoted string never ends");
}

bool Tokenizer::seesNumber() const {
  return !atEnd() && ahead_ != "-" && ahead_ != "+" &&
         std::string_view("0123456789-+.").find(ahead_.front()) != std::string_view::npos;
}

std::string_view Tokenizer::name() {
  if (sees(";")) failExpected("a name");
  return next();
}

double Tokenizer::number() {
  const std::string_view word = ahead_.substr(ahead_.starts_with('+') ? 1 : 0);
  double value = 0;
  if (!parse(word, value) || !std::isfinite(value)) failExpected("a number");
  next();
  return value;
}

int32_t Tokenizer::integer(std::string_view what, int32_t least, int32_t most) {
  const double value = number();
  if (value < least || value > most || value != std::floor(value)) {
    fail(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                     shown(last_)));
  }
  return static_cast<int32_t>(value);
}

Coord Tokenizer::coord() {
  if (int32_t whole = 0; parse(ahead_, whole)) {
    next();
    return checked(int64_t{whole} * unit_);
  }
  constexpr double kPastLimit = 2.0 * kMaxCoord;
  return checked(std::llround(std::clamp(number() * unit_, -kPastLimit, kPastLimit)));
}

Coord Tokenizer::length() {
  const Coord value = coord();
  if (value < 0) fail(fmt::format("a length cannot be negative: {}", shown(last_)));
  return value;
}

Coord Tokenizer::checked(int64_t value) const {
  if (value < -kMaxCoord || value > kMaxCoord) {
    fail(fmt::format("a coordinate is past the limit of {} database units", kMaxCoord));
  }
  return static_cast<Coord>(value);
}

Box Tokenizer::checkedMove(const Box& box, Point by) const {
  return {checked(int64_t{box.xlo} + by.x), checked(int64_t{box.ylo} + by.y),
          checked(int64_t{box.xhi} + by.x), checked(int64_t{box.yhi} + by.y)};
}

void Tokenizer::skipStatement() {
  constexpr size_t kAbsent = std::string_view::npos;
  const std::string_view rest(ahead_.data(), end_);
  const size_t semicolon = rest.find(';');
  const std::string_view before = rest.substr(0, semicolon);
  if (semicolon != kAbsent && before.find('#') == kAbsent && before.find('"') == kAbsent &&
      !before.ends_with('\\')) {
    ahead_ = rest.substr(semicolon, 1);
  }
  while (next() != ";") {
  }
}

void Tokenizer::skipFreeText(std::string_view end) {
  for (std::string_view rest(ahead_.data(), end_); !rest.empty(); rest.remove_prefix(1)) {
    if (isKeyword(rest.substr(0, end.size()), end)) {
      ahead_ = rest.substr(0, end.size());
      next();
      return;
    }
  }
  file_->fail(ahead_, fmt::format("{} is not closed by {}", shown(ahead_), shown(end)));
}

void Tokenizer::failExpected(std::string_view what) {
  if (atEnd()) fail(fmt::format("expected {}, but the file ends; is it truncated?", what));
  const bool hasFalseSpace = ahead_.find(kNoBreakSpace) != std::string_view::npos;
  file_->fail(ahead_, fmt::format("expected {}, found {}{}", what, shown(ahead_),
                                  hasFalseSpace ? "; replace its no-break spaces" : ""));
}

}  // namespace mikami
