#include <fmt/format.h>

#include <cctype>
#include <random>

#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The sections of a design that uses most of DEF, in the standard order.
std::vector<std::string> sections() {
  return {
      "TRACKS X 100 DO 99 STEP 200 LAYER m2 ;\n",
      section("VIAS", {"own + VIARULE r + CUTSIZE 100 100 + LAYERS m2 v2 m3 + CUTSPACING 100 100 "
                       "+ ENCLOSURE 0 30 50 50 + ROWCOL 2 2 + PATTERN 1_8_1_C"}),
      section("NONDEFAULTRULES", {"wide + LAYER m2 WIDTH 200"}),
      inverters(),
      section("PINS", {"in + NET a + PORT + LAYER m2 ( -50 0 ) ( 50 200 ) + PLACED ( 900 0 ) N"}),
      section("BLOCKAGES", {"LAYER m3 POLYGON ( 0 0 ) ( 900 0 ) ( 0 900 )"}),
      section("SPECIALNETS",
              {"vdd ( * VDD ) + ROUTED m3 400 ( 0 0 ) ( 900 * ) own DO 2 BY 1 STEP 400 0"}),
      section("NETS", {"a ( PIN in ) ( u1 A )\n",
                       "b ( u1 Y ) ( u2 A ) + NONDEFAULTRULE wide\n"
                       "+ ROUTED m1 ( 1750 2500 ) via12 ( * 2900 ) RECT ( 0 0 90 90 ) own"}),
  };
}

std::string fullDef() { return def(fmt::format("{}", fmt::join(sections(), ""))); }
std::string guides() { return "a\n(\n0 0 2000 3000 m2\n)\n"; }
std::string reference() { return describe(parse(lef(), fullDef(), guides()).design); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Lowers all but the first letter of each word of capitals, other than the sample's names.
std::string withMixedCase(std::string text) {
  for (size_t i = text.size() - 1; i > 0; --i) {
    if (std::isupper(text[i - 1]) != 0) text[i] = static_cast<char>(std::tolower(text[i]));
  }
  return replaced(replaced(text, "Inv", "INV"), "Vdd", "VDD");
}

TEST(DesignFiles, TheWayOfSavingDoesNotMatter) {
  using Text = const std::string&;
  const std::vector<std::function<std::string(Text)>> ways = {
      [](Text text) { return replaced(text, "\n", "\r\n"); },
      [](Text text) { return replaced("# old\n" + text, "\n", "\r"); },
      [](Text text) { return "\xEF\xBB\xBF" + text; },
      [](Text text) { return replaced(text, " ", "\t"); },
      [](Text text) { return replaced(text, " ", "\n\n"); },
      [](Text text) { return replaced(text, " ;", ";"); },
      [](Text text) { return replaced(text, "\n", " # 0,1 \xC2\xB5m; \"END\n"); },
      [](Text text) { return text.substr(0, text.size() - 1); },
      withMixedCase,
  };
  for (size_t i = 0; i < ways.size(); ++i) {
    const LoadedDesign loaded = parse(ways[i](lef()), ways[i](fullDef()), ways[i](guides()));
    EXPECT_EQ(describe(loaded.design), reference()) << "way " << i;
    EXPECT_THAT(loaded.warnings, testing::IsEmpty());
  }
}

TEST(DesignFiles, SectionsComeInAnyOrder) {
  std::vector<std::string> reversed = sections();
  std::ranges::reverse(reversed);
  const std::string body =
      section("GROUPS", {"g u1 u2"}) + fmt::format("{}", fmt::join(reversed, ""));
  EXPECT_EQ(describe(parse(lef(), def(body), guides()).design), reference());
}

TEST(DesignFiles, AWrongCountIsOnlyAWarning) {
  const LoadedDesign loaded =
      parse(lef(), replaced(fullDef(), "COMPONENTS 3", "COMPONENTS 2000000000"), guides());
  EXPECT_EQ(describe(loaded.design), reference());
  EXPECT_THAT(loaded.warnings,
              ElementsAre("t.def:6: COMPONENTS counts 2000000000 entries but has 3"));
}

TEST(DesignFiles, PropertiesAndExtensionsArePassedOver) {
  const std::string extension = "BEGINEXT \"tool\" 5\" wide ; # END NETS ENDEXT\n";
  const std::string definitions =
      "PROPERTYDEFINITIONS NET note STRING \"; END\" ; MACRO w REAL ; END PROPERTYDEFINITIONS\n";
  std::string defText = replaced(fullDef(), "TRACKS",
                                 extension + definitions +
                                     "HISTORY it's 5\" #2 ;\n"
                                     "ROW r core 0 0 N DO 9 BY 1 STEP 200 0 ; TRACKS");
  defText = replaced(defText, "( u1 A )", R"(( u1 A ) + PROPERTY note "+ ( ;" w -1 + NOVEL 3)");
  const std::string lefText = definitions + extension +
                              "SITE core SIZE 0.2 BY 2 ; END core USEMINSPACING OBS OFF ;\n" +
                              lef();
  EXPECT_EQ(describe(parse(lefText, defText, guides()).design), reference());
}

TEST(DesignFiles, ObstructionsAreNarrowUnlessTheLefSaysOtherwise) {
  const auto areNarrow = [](const std::string& statement) {
    return parse(statement + lef(), fullDef(), guides()).design.tech.obstructionsAreNarrow;
  };
  EXPECT_TRUE(areNarrow(""));
  EXPECT_TRUE(areNarrow("USEMINSPACING OBS ON ; USEMINSPACING PIN OFF ;\n"));
  EXPECT_FALSE(areNarrow("USEMINSPACING OBS OFF ;\n"));
}

TEST(DesignFiles, AnObstructionInStripsIsAsWideAsAllOfThem) {
  const std::string block =
      "USEMINSPACING OBS OFF ; MACRO block SIZE 9 BY 9 ; OBS LAYER m1 ;"
      " RECT 0 0 5 1 ; RECT 0 1 5 3 ; RECT 0 6 5 7 ; END END block\n";
  const Technology tech =
      parse(layersLef() + block + lef().substr(layersLef().size()), fullDef(), guides())
          .design.tech;
  std::vector<Coord> widths;
  for (const Obstruction& shape : tech.macros.front().obstructions) {
    widths.push_back(shape.mergedWidth / tech.unitsPerMicron);
  }
  EXPECT_EQ(widths, (std::vector{3, 3, 1}));
}

TEST(DesignFiles, TheLefMayBeSplitOrRepeated) {
  const NamedText layers{"a", layersLef() + "END LIBRARY"};
  const NamedText cells{"b", lef().substr(layersLef().size())};
  const NamedText joined{"c", layers.text + "\n" + cells.text};
  for (const auto& lefs :
       std::vector<std::vector<NamedText>>{{layers, cells}, {joined}, {joined, joined}}) {
    EXPECT_EQ(describe(parseDesign(lefs, {"d", fullDef()}, {"g", guides()}).design), reference());
  }
}

TEST(DesignFiles, TheUnitIsExactForBothFormats) {
  const Design design = parse(lef(), replaced(fullDef(), "MICRONS 1000", "MICRONS 400")).design;
  EXPECT_EQ(design.tech.unitsPerMicron, 2000);
  EXPECT_EQ(design.defUnit, 5);
  EXPECT_EQ(design.tech.layers[kM1].width, 200);
  EXPECT_EQ(design.instances.front().at, (Point{5000, 10000}));
  EXPECT_THAT(refusalOf([] { parse(lef(), replaced(fullDef(), "MICRONS 1000", "MICRONS 9973")); }),
              HasSubstr("no common multiple"));
}

TEST(DesignFiles, WhatADefMustHaveIsNamed) {
  EXPECT_EQ(refusalOf([] { parse(lef(), "DIEAREA ( 0 0 ) ( 9 9 ) ; END DESIGN"); }),
            "t.def:1: the DEF has no UNITS DISTANCE MICRONS");
  EXPECT_EQ(refusalOf([] { parse(lef(), "UNITS DISTANCE MICRONS 100 ; END DESIGN"); }),
            "t.def:1: the DEF has no DIEAREA");
  EXPECT_EQ(refusalOfDef("NETZ 0 ;"), "t.def:3: expected a DEF statement, found 'NETZ'");
}

TEST(DesignFiles, ADefCutAnywhereIsRefused) {
  const std::string whole = fullDef();
  for (size_t size = 0; size + 1 < whole.size(); ++size) {
    ASSERT_THAT(refusalOf([&] { parse(lef(), whole.substr(0, size)); }),
                testing::ContainsRegex("^t.def:[0-9]+: "))
        << size;
  }
}

TEST(DesignFiles, ALefCutInsideABlockIsRefused) {
  const std::string whole = lef();
  for (size_t size = whole.find("MACRO") + 1; size + 1 < whole.size(); ++size) {
    ASSERT_THAT(refusalOfLef(whole.substr(0, size)), testing::StartsWith("t.lef:")) << size;
  }
}

TEST(DesignFiles, DamagedFilesAreReadOrRefusedByName) {
  const std::vector<std::string> scraps = {"",     ";",  "-",   "+",      "(",
                                           "*",    "\"", "END", "0",      "-7",
                                           "poly", "v1", "NEW", "500000", "536870912"};
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<std::string> texts = {lef(), fullDef(), guides()};
    std::string& text = texts[random() % texts.size()];
    const size_t start = text.find_last_of(" \n", random() % text.size()) + 1;
    text.replace(start, text.find_first_of(" \n", start) - start, scraps[random() % scraps.size()]);
    const std::string message = refusalOf([&] { parse(texts[0], texts[1], texts[2]); });
    if (message.empty()) continue;
    ASSERT_THAT(message, testing::ContainsRegex("^t.(lef|def|guide):[0-9]+: ")) << text;
    ++refused;
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace mikami::samples
