#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string lefWith(const std::string& body) {
  return lef() + "MACRO M SIZE 9 BY 9 ; " + body + " END M";
}

Macro macroWith(const std::string& body) {
  return parse(lefWith(body), def("")).design.tech.macros.back();
}

std::vector<LayerBox> portShapes(const std::string& geometry) {
  return macroWith("PIN P PORT " + geometry + " END END P").pins.front().shapes;
}

TEST(LefMacros, APinGathersItsPortsOnAllLayers) {
  const Macro macro = macroWith(R"(
    PIN M USE GROUND ; ANTENNAGATEAREA 1 LAYER m1 ;
      PORT CLASS CORE ; LAYER m1 ; RECT MASK 2 1 1 0 0 ; LAYER poly ; RECT 0 0 5 5 ; END
      PORT LAYER m2 ; RECT ( 2 2 ) ( 3 3 ) ; END
    END M)");
  ASSERT_EQ(macro.pins.size(), 1);
  EXPECT_TRUE(macro.pins[0].isSupply);
  EXPECT_EQ(macro.pins[0].gateArea, 1);
  EXPECT_THAT(macro.pins[0].shapes, ElementsAre(LayerBox{kM1, {0, 0, 1000, 1000}},
                                                LayerBox{kM2, {2000, 2000, 3000, 3000}}));
}

TEST(LefMacros, TheOriginMovesAllShapesWhereverItStands) {
  const Macro macro = macroWith(
      "PIN P PORT LAYER m1 ; RECT -1 -2 0 0 ; END END P ORIGIN 1 2 ; "
      "OBS LAYER v1 ; RECT 0 0 1 1 ; END");
  EXPECT_EQ(macro.pins[0].shapes[0].box, (Box{0, 0, 1000, 2000}));
  EXPECT_EQ(macro.obstructions[0].layer, kV1);
  EXPECT_EQ(macro.obstructions[0].box, (Box{1000, 2000, 2000, 3000}));
}

TEST(LefMacros, PolygonsBecomeBoxes) {
  EXPECT_EQ(areaOf(portShapes("LAYER m1 ; POLYGON 0 0 2 0 2 1 1 1 1 2 0 2 ;")), 3'000'000);
}

TEST(LefMacros, ASlantedPinShrinksAndASlantedObstructionGrows) {
  const std::string triangle = "LAYER m1 ; POLYGON 0 0 3.2 0 0 3.2 ;";
  constexpr int64_t kSteps = 32 * 100 * 100 / 2;
  EXPECT_EQ(areaOf(portShapes(triangle)), 3200 * 3200 / 2 - kSteps);
  int64_t area = 0;
  const Macro macro = macroWith("OBS " + triangle + " END");
  for (const Obstruction& shape : macro.obstructions) area += shape.box.area();
  EXPECT_EQ(area, 3200 * 3200 / 2 + kSteps);
}

TEST(LefMacros, APathHasTheStatedWidthOrTheLayers) {
  EXPECT_THAT(
      portShapes("LAYER m1 ; WIDTH 0.4 ; PATH 0 0 1 0 1 2 ; LAYER m2 ; PATH 5 5 ;"),
      ElementsAre(LayerBox{kM1, {-200, -200, 1200, 200}}, LayerBox{kM1, {800, -200, 1200, 2200}},
                  LayerBox{kM2, {4950, 4950, 5050, 5050}}));
}

TEST(LefMacros, IterateRepeatsRectanglesAndVias) {
  EXPECT_THAT(portShapes("LAYER m1 ; RECT ITERATE 0 0 1 1 DO 1 BY 2 STEP 9 3 ;"),
              ElementsAre(LayerBox{kM1, {0, 0, 1000, 1000}}, LayerBox{kM1, {0, 3000, 1000, 4000}}));
  const std::vector<LayerBox> vias =
      portShapes("VIA ITERATE MASK 1 1 1 via12 DO 2 BY 2 STEP 1 2 ;");
  ASSERT_EQ(vias.size(), 12);
  EXPECT_EQ(vias[10], (LayerBox{kV1, {1950, 2950, 2050, 3050}}));
}

TEST(LefMacros, ObstructionsAfterAnUnknownLayerStillCount) {
  const LoadedDesign loaded =
      parse(lefWith("OBS LAYER m9 ; RECT 0 0 5 5 ; LAYER m2 SPACING 0.02 ; RECT 0 0 1 1 ; "
                    "LAYER m3 DESIGNRULEWIDTH 0.3 ; RECT 0 0 2 2 ; END"),
            def(""));
  const std::vector<Obstruction>& shapes = loaded.design.tech.macros.back().obstructions;
  ASSERT_EQ(shapes.size(), 2);
  EXPECT_EQ(shapes[0].layer, kM2);
  EXPECT_EQ(shapes[0].spacing, 20);
  EXPECT_EQ(shapes[1].spacing, -1);
  EXPECT_EQ(shapes[1].ruleWidth, 300);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("t.lef:27: unknown layer 'm9'")));
}

TEST(LefMacros, TheFirstOfTwoDefinitionsHolds) {
  const LoadedDesign loaded = parse(lef() + "MACRO INV SIZE 7 BY 7 ; END INV", def(""));
  ASSERT_EQ(loaded.design.tech.macros.size(), 1);
  EXPECT_EQ(loaded.design.tech.macros.front().size, (Point{1000, 2000}));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("macro 'INV' is defined again")));
}

TEST(LefMacros, WhatDoesNotBearOnRoutingIsPassedOver) {
  const Macro macro = macroWith(R"(FOREIGN M 0 0 ; PROPERTY SIZE "END M" ; SYMMETRY X Y ;
    DENSITY LAYER m1 ; RECT 0 0 1 1 40 ; END OBS LAYER m1 ; RECT 0 0 1 1 ; END)");
  EXPECT_EQ(macro.obstructions.size(), 1);
}

TEST(LefMacros, OneWithoutSizeIsRefusedOnlyWhereItIsPlaced) {
  const std::string text = lef() + "MACRO M END M";
  EXPECT_EQ(refusalOfLef(text), "");
  EXPECT_EQ(refusalOf([&] { parse(text, def(section("COMPONENTS", {"u M + PLACED ( 0 0 ) N"}))); }),
            "t.def:3: macro 'M' has no SIZE in its LEF");
}

TEST(LefMacros, GeometryIsNeverLostToAFault) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"CLASS CORE ORIGIN 1 1 ;", "no semicolon ends the 'CLASS' statement"},
      {"PIN P LAYER m1 ; RECT 0 0 1 1 ; END P", "'RECT' is out of place"},
      {"OBS RECT 0 0 1 1 ; END", "needs a LAYER"},
      {"OBS LAYER m1 ; RECTANGLE 0 0 1 1 ; END", "found 'RECTANGLE'"},
      {"OBS LAYER m1 ; RECT 0 0 1 ; END", "expected a number"},
      {"OBS LAYER m1 ; POLYGON 0 0 1 1 ; END", "three points"},
      {"OBS LAYER m1 ; PATH 0 0 1 1 ; END", "diagonal"},
      {"OBS VIA 0 0 via99 ; END", "unknown via 'via99'"},
      {"OBS LAYER m1 ; RECT ITERATE 0 0 1 1 DO 9000 BY 9000 STEP 1 1 ; END", "limit of 1000000"},
      {"OBS LAYER m1 ; RECT ITERATE 0 0 1 1 DO 9000 BY 1 STEP 900 1 ; END", "past the limit"},
  };
  for (const auto& [body, cause] : faults) {
    EXPECT_THAT(refusalOfLef(lefWith(body)),
                testing::AllOf(testing::StartsWith("t.lef:27: "), HasSubstr(cause)));
  }
}

TEST(LefMacros, CellsBeforeTheTechnologyAreRefused) {
  EXPECT_THAT(refusalOfLef("MACRO M OBS LAYER m1 ; END END M\n" + lef()),
              HasSubstr("give the technology LEF first"));
}

}  // namespace
}  // namespace mikami::samples
