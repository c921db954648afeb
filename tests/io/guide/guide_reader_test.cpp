#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;

LoadedDesign withGuides(const std::string& guides) {
  return parse(lef(),
               "UNITS DISTANCE MICRONS 100 ; DIEAREA ( 0 0 ) ( 99 99 ) ; " +
                   section("NETS", {R"(a\[3\])", "x<0>", "bare"}) + "END DESIGN",
               guides);
}

TEST(Guides, AreInTheDefsUnitsAndMatchEscapedNames) {
  const LoadedDesign loaded = withGuides(
      "a[3]\n(\n0 0 10 20 m1\n90 90 80 80 m3\n)\nx<0>\n(\n)\na\\[3\\]\n(\n1 1 2 2 m2\n)\n");
  EXPECT_THAT(loaded.design.nets.front().guides,
              ElementsAre(LayerBox{kM1, {0, 0, 100, 200}}, LayerBox{kM3, {800, 800, 900, 900}},
                          LayerBox{kM2, {10, 10, 20, 20}}));
  EXPECT_TRUE(netNamed(loaded.design, "bare").guides.empty());
  EXPECT_TRUE(loaded.warnings.empty());
}

TEST(Guides, UnknownNetsAndLayersGiveOneWarning) {
  const LoadedDesign loaded = withGuides(
      "\ngone ( 0 0 1 1 m1 ) lost ( ) bare ( 0 0 1 1 m9 0 0 1 1 v1 0 0 1 1 poly 0 0 1 1 m2 )");
  EXPECT_THAT(netNamed(loaded.design, "bare").guides, ElementsAre(LayerBox{kM2, {0, 0, 10, 10}}));
  EXPECT_THAT(loaded.warnings, ElementsAre("t.guide:2: ignored the guides of 2 unknown nets, and 3 "
                                           "guides on no routing layer; the first is 'gone'"));
}

TEST(Guides, AnEmptyFileIsReported) {
  EXPECT_THAT(withGuides("\n").warnings, ElementsAre("t.guide:1: the guide file is empty"));
}

TEST(Guides, BrokenSyntaxIsRefused) {
  EXPECT_EQ(refusalOf([] { withGuides("bare\n(\n0 0 1 m1\n)"); }),
            "t.guide:3: expected a number, found 'm1'");
  EXPECT_EQ(refusalOf([] { withGuides("bare\n(\n0 0 1 1 m1\n"); }),
            "t.guide:3: expected a number, but the file ends; is it truncated?");
}

}  // namespace
}  // namespace mikami::samples
