#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "io/text/text_file.hpp"
#include "router/model/geometry.hpp"

namespace mikami {

/// Compares a word in any case with a keyword in capitals.
constexpr bool isKeyword(std::string_view word, std::string_view keyword) {
  if (word.size() != keyword.size()) return false;
  for (size_t i = 0; i < keyword.size(); ++i) {
    const bool isLetter = keyword[i] >= 'A' && keyword[i] <= 'Z';
    if ((isLetter ? word[i] & ~('a' - 'A') : word[i]) != keyword[i]) return false;
  }
  return true;
}

constexpr bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords, [&](auto keyword) { return isKeyword(word, keyword); });
}

constexpr std::string_view unquoted(std::string_view word) {
  return word.size() >= 2 && word.front() == '"' ? word.substr(1, word.size() - 2) : word;
}

/// Splits LEF, DEF and guide text into words, which are views into the file. A semicolon is a word
/// of its own, a quoted string is one word with its quotes, and `#` starts a comment. It is cheap
/// to copy, and any number of them may read one file at once.
class Tokenizer {
 public:
  /// `unit` is the length in the model that the number 1 stands for.
  explicit Tokenizer(const TextFile& file, Coord unit = 1, size_t offset = 0);

  [[nodiscard]] const TextFile& file() const { return *file_; }
  [[nodiscard]] bool atEnd() const { return ahead_.empty(); }
  [[nodiscard]] std::string_view peek() const { return ahead_; }
  /// The word that was taken last.
  [[nodiscard]] std::string_view last() const { return last_; }
  [[nodiscard]] bool sees(std::string_view keyword) const { return isKeyword(ahead_, keyword); }
  [[nodiscard]] bool seesNumber() const;

  std::string_view next() {
    if (atEnd()) fail("the file ends in the middle of a statement or block; is it truncated?");
    last_ = ahead_;
    scanFrom(ahead_.data() + ahead_.size());
    return last_;
  }
  bool accept(std::string_view keyword) {
    if (!sees(keyword)) return false;
    next();
    return true;
  }
  void expect(std::string_view keyword) {
    if (!accept(keyword)) failExpected(shown(keyword));
  }

  /// Any word but a semicolon.
  std::string_view name();
  /// A whole number in a range. `what` names it in the refusal.
  int32_t integer(std::string_view what, int32_t least, int32_t most);
  double number();
  /// A number scaled to the model's unit, within `kMaxCoord`.
  Coord coord();
  /// A `coord` that is not negative.
  Coord length();
  /// Refuses a computed coordinate that lies past `kMaxCoord`.
  [[nodiscard]] Coord checked(int64_t value) const;
  /// The box moved, if it stays within `kMaxCoord`.
  [[nodiscard]] Box checkedMove(const Box& box, Point by) const;

  /// Refuses a box that would lie past `kMaxCoord` if it were moved.
  void checkPlace(const Box& box, Point at = {}) const { static_cast<void>(checkedMove(box, at)); }

  /// Takes all up to and including the next semicolon, much faster than word by word.
  void skipStatement();
  /// Takes free text, in which quotes and `#` mean nothing, up to and including `end`.
  void skipFreeText(std::string_view end);

  /// Refuses the file at the last word.
  [[noreturn]] void fail(std::string_view cause) const { file_->fail(last_, cause); }
  /// Refuses the file at the word ahead.
  [[noreturn]] void failExpected(std::string_view what);

 private:
  void scanFrom(const char* at);
  const char* endOfString(const char* quote) const;

  const TextFile* file_;
  const char* end_;
  Coord unit_;
  std::string_view last_;
  std::string_view ahead_;
};

}  // namespace mikami
