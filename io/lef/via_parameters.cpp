#include "io/lef/via_parameters.hpp"

#include <fmt/format.h>

#include <charconv>

#include "io/text/limits.hpp"

namespace mikami {
namespace {

constexpr int kCutsPerDigit = 4;

/// Says which cuts of an array a `PATTERN` keeps. It is pairs of a row count and a row, joined by
/// `_`, from the bottom up. All is hexadecimal, and in a row `Rnd` is n times the digit d.
class CutPattern {
 public:
  CutPattern(const Tokenizer& tokens, std::string_view text) : tokens_(tokens), rest_(text) {}

  /// The cuts of the next row, from the left.
  const std::vector<bool>& nextRow(size_t columns) {
    while (repeats_ == 0) {
      repeats_ = hexadecimal(nextField());
      row_.clear();
      for (std::string_view field = nextField(); !field.empty();) appendDigits(field);
      row_.resize(columns);
    }
    --repeats_;
    return row_;
  }

 private:
  std::string_view nextField() {
    const std::string_view field = rest_.substr(0, rest_.find('_'));
    rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
    return field;
  }

  void appendDigits(std::string_view& field) {
    const auto takeDigit = [&] {
      const unsigned digit = hexadecimal(field.substr(0, 1));
      field.remove_prefix(1);
      return digit;
    };
    unsigned times = 1;
    if (isKeyword(field.substr(0, 1), "R")) {
      field.remove_prefix(1);
      times = takeDigit();
    }
    for (const unsigned digit = takeDigit(); times > 0; --times) {
      for (int bit = kCutsPerDigit - 1; bit >= 0; --bit) row_.push_back((digit >> bit & 1U) != 0);
    }
  }

  [[nodiscard]] unsigned hexadecimal(std::string_view digits) const {
    unsigned value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, 1 << kCutsPerDigit);
    if (error != std::errc() || stop != end) {
      tokens_.fail("the via's PATTERN is malformed, or has fewer rows than its ROWCOL");
    }
    return value;
  }

  const Tokenizer& tokens_;
  std::string_view rest_;
  std::vector<bool> row_;
  unsigned repeats_ = 0;
};

}  // namespace

bool ViaParameters::read(Tokenizer& tokens, const Library& library) {
  const auto pair = [&] { return Point{tokens.coord(), tokens.coord()}; };
  const auto lengths = [&] { return Point{tokens.length(), tokens.length()}; };
  if (tokens.accept("VIARULE")) {
    tokens.name();
  } else if (tokens.accept("CUTSIZE")) {
    cutSize_ = lengths();
  } else if (tokens.accept("LAYERS")) {
    bottom_.layer = library.readLayer(tokens);
    cutLayer_ = library.readLayer(tokens);
    top_.layer = library.readLayer(tokens);
    hasLayers_ = true;
  } else if (tokens.accept("CUTSPACING")) {
    cutSpacing_ = lengths();
  } else if (tokens.accept("ENCLOSURE")) {
    bottom_.enclosure = pair();
    top_.enclosure = pair();
  } else if (tokens.accept("ROWCOL")) {
    rows_ = tokens.integer("ROWCOL", 1, kMaxArrayItems);
    columns_ = tokens.integer("ROWCOL", 1, kMaxArrayItems);
    if (int64_t{rows_} * columns_ > kMaxArrayItems) {
      tokens.fail(fmt::format("ROWCOL gives more than the limit of {} cuts", kMaxArrayItems));
    }
  } else if (tokens.accept("ORIGIN")) {
    origin_ = pair();
  } else if (tokens.accept("OFFSET")) {
    bottom_.offset = pair();
    top_.offset = pair();
  } else if (tokens.accept("PATTERN")) {
    pattern_ = unquoted(tokens.name());
  } else {
    return false;
  }
  isUsed_ = true;
  return true;
}

void ViaParameters::appendShapes(const Tokenizer& tokens, const Library& library,
                                 std::vector<LayerBox>& shapes) const {
  if (!isUsed_) return;
  if (!hasLayers_ || cutSize_.x == 0 || cutSize_.y == 0) {
    tokens.fail("a via by VIARULE needs LAYERS and CUTSIZE");
  }
  library.countExpansion(tokens, int64_t{rows_} * columns_);
  const Point pitch = cutSize_ + cutSpacing_;
  const Point size{tokens.checked(int64_t{columns_} * pitch.x - cutSpacing_.x),
                   tokens.checked(int64_t{rows_} * pitch.y - cutSpacing_.y)};
  const Box array = tokens.checkedMove(boxOf({}, size), origin_ - Point{size.x / 2, size.y / 2});
  const auto add = [&](LayerId layer, const Box& box) { appendOnLayer(layer, {&box, 1}, shapes); };
  const auto addMetal = [&](const Metal& metal) {
    const Box box = grown(array, metal.enclosure.x, metal.enclosure.y);
    add(metal.layer, tokens.checkedMove(boxOf(box.low(), box.high()), metal.offset));
  };

  addMetal(bottom_);
  CutPattern pattern(tokens, pattern_);
  const std::vector<bool> fullRow(columns_, true);
  for (int32_t row = 0; row < rows_; ++row) {
    const std::vector<bool>& kept = pattern_.empty() ? fullRow : pattern.nextRow(columns_);
    for (int32_t column = 0; column < columns_; ++column) {
      const Point corner = array.low() + Point{column * pitch.x, row * pitch.y};
      if (kept[column]) add(cutLayer_, boxOf(corner, corner + cutSize_));
    }
  }
  addMetal(top_);
}

}  // namespace mikami
