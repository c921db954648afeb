#include <fmt/format.h>

#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Technology techWith(const std::string& more) {
  return parse(layersLef() + more, def("")).design.tech;
}

Layer layerWith(const std::string& statements) {
  return techWith("LAYER top " + statements + " END top").layers.back();
}

TEST(LefLayers, OnlyRoutingAndCutLayersAreKept) {
  const Technology tech = techWith("");
  ASSERT_EQ(tech.layers.size(), 5);
  EXPECT_EQ(tech.manufacturingGrid, 5);
  EXPECT_TRUE(tech.layers[kV1].isCut);
  EXPECT_EQ(tech.layers[kV1].rules.basic.spacing, 0);
  EXPECT_TRUE(tech.layers[kM2].isVertical);
  EXPECT_EQ(tech.layers[kM3].pitch, (Point{400, 400}));
  EXPECT_EQ(tech.layers[kM3].offset, (Point{200, 200}));
  EXPECT_EQ(tech.layers[kM3].rules.basic.minWidth, 200);
}

TEST(LefLayers, StatementsComeInAnyOrder) {
  const Layer layer = layerWith(
      "MINWIDTH 0.15 ; SPACING 0.5 RANGE 1 9 ; OFFSET 0 -0.1 ; WIDTH 0.3 ; PITCH 0.6 0.7 ; "
      "DIRECTION VERTICAL ; TYPE ROUTING ;");
  EXPECT_EQ(layer.width, 300);
  EXPECT_EQ(layer.rules.basic.minWidth, 150);
  EXPECT_EQ(requiredSpacing(layer.rules.basic, 1000, 0), 500);
  EXPECT_EQ(layer.pitch, (Point{600, 700}));
  EXPECT_EQ(layer.offset, (Point{0, -100}));
}

TEST(LefLayers, TheWidthOfACurrentTableIsNotTheLayers) {
  const Layer layer = layerWith(
      "TYPE ROUTING ; WIDTH 0.3 ; ACCURRENTDENSITY PEAK FREQUENCY 1 2 ; WIDTH 4 ; "
      "TABLEENTRIES 1 2 ; DCCURRENTDENSITY AVERAGE WIDTH 5 6 ; TABLEENTRIES 1 2 ; "
      "DCCURRENTDENSITY AVERAGE 2 ; SPACING 0.4 ;");
  EXPECT_EQ(layer.width, 300);
  EXPECT_EQ(layer.rules.basic.spacing, 400);
  EXPECT_THAT(layer.rules.unknown, IsEmpty());
  EXPECT_THAT(layer.rules.unchecked, testing::Not(IsEmpty()));
}

TEST(LefLayers, EachPropertyOfAStatementReachesTheRules) {
  const Layer layer =
      layerWith(R"(TYPE CUT ; PROPERTY LEF58_ONE "ONE 1 ;" LEF58_TWO "TWO 2 ; # no comment" ;)");
  EXPECT_THAT(layer.rules.unknown, ElementsAre(HasSubstr("ONE"), HasSubstr("TWO")));
}

TEST(LefLayers, AMissingDirectionAndPitchAreInferredWithAWarning) {
  const LoadedDesign loaded =
      parse(layersLef() + "LAYER m4 TYPE ROUTING ; WIDTH 0.3 ; SPACING 0.2 ; END m4", def(""));
  EXPECT_TRUE(loaded.design.tech.layers.back().isVertical);
  EXPECT_EQ(loaded.design.tech.layers.back().pitch, (Point{500, 500}));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("t.lef:10: layer 'm4' has no DIRECTION"),
                                           HasSubstr("has no PITCH")));
}

TEST(LefLayers, SameNetSpacingsAndRulesForAllLayersAreNotLost) {
  const Technology tech = techWith(
      "SPACING SAMENET m1 m1 0.07 ; SAMENET v1 v2 0 STACK ; SAMENET v2 v1 0.1 ; END SPACING "
      "MAXVIASTACK 2 ;");
  EXPECT_EQ(tech.layers[kM1].rules.basic.sameNetSpacing, 70);
  EXPECT_EQ(tech.layers[kM2].rules.basic.sameNetSpacing, -1);
  EXPECT_THAT(tech.layers[kV1].rules.unknown, ElementsAre("MAXVIASTACK"));
  EXPECT_THAT(tech.layers[kV2].rules.unknown, ElementsAre("SAMENET spacing to v1", "MAXVIASTACK"));
}

TEST(LefLayers, FaultsAreRefusedWithTheirLine) {
  EXPECT_EQ(refusalOfLef(layersLef() + "LAYER m4 TYPE ROUTING ; END m4"),
            "t.lef:10: routing layer 'm4' has no WIDTH");
  EXPECT_THAT(refusalOfLef(layersLef() + "LAYER v3 TYPE CUT ;\n\nSPACING wide ;\nEND v3"),
              testing::StartsWith("t.lef:12: "));
  EXPECT_EQ(refusalOfLef(layersLef() + "LAYER v3 TYPE CUT ; END v4"),
            "t.lef:10: expected 'v3' after END, found 'v4'");
  EXPECT_EQ(refusalOfLef("VERSION 5.8 ;"), "t.lef: no LEF defines a routing layer");
  EXPECT_EQ(refusalOfLef("# nothing"), "t.lef:1: the LEF is empty");
  EXPECT_EQ(refusalOfLef(def("")), "t.lef:1: expected a LEF statement, found 'DESIGN'");
}

TEST(LefLayers, TheirNumberIsLimited) {
  std::string text;
  const auto addLayer = [&](int i) {
    text += fmt::format("LAYER x{0} TYPE ROUTING ; WIDTH 1 ; END x{0}\n", i);
  };
  for (int i = 0; i < 63; ++i) addLayer(i);
  EXPECT_EQ(refusalOfLef(text), "");
  addLayer(63);
  EXPECT_EQ(refusalOfLef(text), "t.lef:64: more than the limit of 63 routing layers");
}

TEST(LefVias, AFixedViaKnowsItsLayers) {
  const Via via = parse(lef(), def("")).design.tech.vias[ViaId{1}];
  EXPECT_EQ(via.name, "via23");
  EXPECT_TRUE(via.isDefault);
  EXPECT_EQ(via.bottom, kM2);
  EXPECT_EQ(via.top, kM3);
  EXPECT_EQ(via.shapes[1], (LayerBox{kV2, {-50, -50, 50, 50}}));
}

std::string arrayVia(std::string_view more) {
  return fmt::format(
      "VIA a VIARULE r ; CUTSIZE 0.1 0.1 ; LAYERS m1 v1 m2 ; CUTSPACING 0.1 0.2 ; "
      "ENCLOSURE 0.03 0 0 0.02 ; {} END a",
      more);
}

TEST(LefVias, ParametersDrawAnArray) {
  const Technology tech = techWith(arrayVia("ROWCOL 1 2 ; ORIGIN 1 0 ; OFFSET 0 0 0 0.01 ;"));
  EXPECT_THAT(
      tech.vias.back().shapes,
      ElementsAre(LayerBox{kM1, {820, -50, 1180, 50}}, LayerBox{kV1, {850, -50, 950, 50}},
                  LayerBox{kV1, {1050, -50, 1150, 50}}, LayerBox{kM2, {850, -60, 1150, 80}}));
}

TEST(LefVias, APatternLeavesCutsOut) {
  const Via via = techWith(arrayVia("ROWCOL 3 9 ; PATTERN 1_400_2_R2F8 ;")).vias.back();
  EXPECT_EQ(std::ranges::count(via.shapes, kV1, &LayerBox::layer), 1 + 2 * 9);
  EXPECT_EQ(via.shapes[1], (LayerBox{kV1, {-650, -350, -550, -250}}));
  EXPECT_THAT(refusalOfLef(layersLef() + arrayVia("ROWCOL 3 4 ; PATTERN 2_F ;")),
              HasSubstr("PATTERN"));
}

TEST(LefVias, AHugeArrayIsRefused) {
  EXPECT_THAT(refusalOfLef(layersLef() + arrayVia("ROWCOL 9000 9000 ;")), HasSubstr("limit"));
}

constexpr std::string_view kRecipes = R"(
VIARULE turn GENERATE LAYER m1 ; DIRECTION HORIZONTAL ; LAYER m1 ; DIRECTION VERTICAL ; END turn
VIARULE wide GENERATE DEFAULT LAYER m1 ; ENCLOSURE 0 0 ; WIDTH 2 TO 9 ; LAYER m2 ; ENCLOSURE 0 0 ;
  LAYER v1 ; RECT -0.3 -0.3 0.3 0.3 ; SPACING 1 BY 1 ; END wide
VIARULE thin GENERATE LAYER m1 ; ENCLOSURE 0 0.033 ; LAYER m2 ; ENCLOSURE 0.02 0.02 ;
  LAYER v1 ; RECT -0.04 -0.04 0.04 0.04 ; SPACING 0.2 BY 0.2 ; END thin
)";

TEST(GeneratedVias, FollowTheLayersAndLieOnTheGrid) {
  const Technology tech = techWith(std::string(kRecipes));
  ASSERT_EQ(tech.vias.size(), 2);
  const Via& via = tech.vias.front();
  EXPECT_EQ(via.origin, ViaOrigin::kGenerated);
  EXPECT_EQ(via.bottom, kM1);
  EXPECT_EQ(via.top, kM2);
  EXPECT_THAT(via.shapes,
              ElementsAre(LayerBox{kM1, {-75, -50, 75, 50}}, LayerBox{kV1, {-40, -40, 40, 40}},
                          LayerBox{kM2, {-60, -60, 60, 60}}));
  EXPECT_EQ(tech.vias.back().shapes[0], (LayerBox{kM1, {-50, -75, 50, 75}}));
}

TEST(GeneratedVias, LieOnTheDefsUnitAndTakeAFreeName) {
  const std::string taken = techWith(std::string(kRecipes)).vias.front().name;
  const std::string coarseDef = "UNITS DISTANCE MICRONS 100 ; DIEAREA ( 0 0 ) ( 9 9 ) ; " +
                                section("VIAS", {taken + " + RECT m1 ( 0 0 ) ( 1 1 )"}) +
                                "END DESIGN";
  const Via via = parse(layersLef() + std::string(kRecipes), coarseDef).design.tech.vias[ViaId{1}];
  EXPECT_NE(via.name, taken);
  EXPECT_EQ(via.shapes[0], (LayerBox{kM1, {-80, -50, 80, 50}}));
}

TEST(GeneratedVias, AreNotMadeWhereTheLefHasAVia) {
  EXPECT_EQ(parse(lef() + std::string(kRecipes), def("")).design.tech.vias.size(), 2);
}

TEST(LefWireRules, KeepTheLayersWidthWhereTheyNameNone) {
  const Technology tech = parse(lef() + R"(
    NONDEFAULTRULE wide HARDSPACING ; LAYER m2 WIDTH 0.3 ; SPACING 0.4 ; END m2
      VIA own LAYER m1 ; RECT 0 0 1 1 ; END own USEVIA via12 ; MINCUTS v1 2 ; END wide
    LAYER m4 TYPE ROUTING ; WIDTH 0.5 ; END m4)",
                                def(""))
                              .design.tech;
  const WireRule& rule = tech.wireRules.front();
  EXPECT_EQ(rule.layers[kM1].width, 100);
  EXPECT_EQ(rule.layers[kM2].width, 300);
  EXPECT_EQ(rule.layers[kM2].spacing, 400);
  EXPECT_EQ(rule.layers.back().width, 500);
  EXPECT_THAT(rule.vias, ElementsAre(ViaId{2}, ViaId{0}));
}

}  // namespace
}  // namespace mikami::samples
