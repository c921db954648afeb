#include "io/text/tokenizer.hpp"

#include <fmt/format.h>

#include "io/text/name_table.hpp"
#include "router/model/errors.hpp"
#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string_view> wordsOf(std::string_view text) {
  const TextFile file{"f", text};
  std::vector<std::string_view> words;
  for (Tokenizer tokens(file); !tokens.atEnd();) words.push_back(tokens.next());
  return words;
}

Coord coordOf(std::string_view text, Coord unit) {
  const TextFile file{"f", text};
  return Tokenizer(file, unit).coord();
}

TEST(Tokenizer, SplitsAtBlanksAndSemicolons) {
  EXPECT_THAT(wordsOf("\xEF\xBB\xBFWIDTH\t0.1;\r\n a\\;b ;;"),
              ElementsAre("WIDTH", "0.1", ";", "a\\;b", ";", ";"));
}

TEST(Tokenizer, ACommentStartsOnlyAtAWord) {
  EXPECT_THAT(wordsOf("a#1 # \xC2\xB5m ; \"\nb #"), ElementsAre("a#1", "b"));
}

TEST(Tokenizer, AStringIsOneWord) {
  EXPECT_THAT(wordsOf(R"(P "a ; # \" b";)"), ElementsAre("P", R"("a ; # \" b")", ";"));
  EXPECT_EQ(refusalOf([] { wordsOf("a\nb \"c\nd"); }), "f:2: this quoted string never ends");
}

TEST(Tokenizer, SkipsAStatementPastSemicolonsThatEndNothing) {
  const TextFile file{"f", "a b ; c # ;\n ; d \";\" ; e\\; ; last"};
  Tokenizer tokens(file);
  for (const std::string_view next : {"c", "d", "e\\;", "last"}) {
    tokens.skipStatement();
    EXPECT_EQ(tokens.peek(), next);
  }
  EXPECT_THAT(refusalOf([&] { tokens.skipStatement(); }), HasSubstr("truncated"));
}

TEST(Tokenizer, ScalesNumbersInEveryNotation) {
  EXPECT_EQ(coordOf("-320.0", 10), -3200);
  EXPECT_EQ(coordOf("+.145", 1000), 145);
  EXPECT_EQ(coordOf("7e-2", 2000), 140);
  EXPECT_EQ(coordOf("536870912", 1), kMaxCoord);
}

TEST(Tokenizer, RefusesWhatIsNoCoordinate) {
  for (const char* text : {"1,5", "nan", "inf", "0x10", "12um", ";"}) {
    EXPECT_THAT(refusalOf([&] { coordOf(text, 1); }), HasSubstr("expected a number")) << text;
  }
  for (const char* text : {"536871", "-1e30", "99999999999999999999"}) {
    EXPECT_THAT(refusalOf([&] { coordOf(text, 1000); }), HasSubstr("past the limit")) << text;
  }
}

TEST(Tokenizer, AMessageShowsInvisibleBytes) {
  EXPECT_EQ(refusalOf([] { coordOf("1\xC2\xA0;", 1); }),
            R"(f:1: expected a number, found '1\xC2\xA0'; replace its no-break spaces)");
}

TEST(NameTable, PrefersTheExactSpelling) {
  NameTable names;
  EXPECT_EQ(names.find("a"), NameTable::kAbsent);
  names.insert("a\\[3\\]", 0);
  EXPECT_EQ(names.find("a[3]"), 0);
  EXPECT_EQ(names.find("a<3>"), 0);
  EXPECT_EQ(names.insert("a[3]", 1), 1);
  EXPECT_EQ(names.insert("a[3]", 2), 1);
  EXPECT_EQ(names.find("a[3]"), 1);
  EXPECT_EQ(names.find("a\\[3\\]"), 0);
  EXPECT_EQ(names.find("A[3]"), NameTable::kAbsent);
}

TEST(NameTable, KeepsAllNamesAsItGrows) {
  constexpr int32_t kCount = 20'000;
  NameTable names;
  for (int32_t i = 0; i < kCount; ++i) names.insert(fmt::format("core/alu/n{}", i), i);
  for (int32_t i = 0; i < kCount; ++i) ASSERT_EQ(names.find(fmt::format("core/alu/n{}", i)), i);
  EXPECT_EQ(names.find("core/alu/n"), NameTable::kAbsent);
}

TEST(Warnings, KeepsEachCauseOnceAndCountsTheOverflow) {
  const TextFile file{"f", "a\nb"};
  Warnings warnings;
  for (int i = 0; i < 50; ++i) warnings.add(file, file.text.substr(2), std::to_string(i / 2));
  const std::vector<std::string> messages = warnings.messages();
  ASSERT_EQ(messages.size(), 21);
  EXPECT_EQ(messages[1], "f:2: 1");
  EXPECT_EQ(messages.back(), "5 more warnings are not shown");
}

}  // namespace
}  // namespace mikami::samples
