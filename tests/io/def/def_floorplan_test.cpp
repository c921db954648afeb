#include "router/model/shapes.hpp"
#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(DefDie, MayBeNegativeAndLShaped) {
  const Design design =
      designOf("DIEAREA ( -100 -200 ) ( 900 * ) ( * 300 ) ( 400 * ) ( * 800 ) ( -100 * ) ;");
  EXPECT_EQ(design.name, "top");
  EXPECT_EQ(design.die, (Box{-100, -200, 900, 800}));
  EXPECT_THAT(design.dieCutouts, ElementsAre(Box{400, 300, 900, 800}));
  EXPECT_TRUE(designOf("").dieCutouts.empty());
}

TEST(DefTracks, AStatementGivesAPatternForEachLayer) {
  const Design design = designOf(
      "TRACKS X -320.0 DO 10 STEP 80 MASK 1 SAMEMASK LAYER m2 poly m3 ;\n"
      "TRACKS X 5 DO 0 STEP 80 LAYER m2 ; TRACKS Y 7 DO 2 STEP 9 ;");
  ASSERT_EQ(design.tracks.size(), 2 + 3);
  const TrackPattern& pattern = design.tracks[1];
  EXPECT_EQ(
      std::tuple(pattern.layer, pattern.isVertical, pattern.start, pattern.count, pattern.step),
      std::tuple(kM3, true, -320, 10, 80));
  EXPECT_FALSE(design.tracks[2].isVertical);
}

TEST(DefTracks, AreLimited) {
  const std::string many = "TRACKS X 0 DO 5000000 STEP 1 LAYER m1 ;";
  EXPECT_EQ(refusalOfDef(many), "");
  EXPECT_THAT(refusalOfDef(many + many), HasSubstr("limit of 8388608 tracks"));
  EXPECT_THAT(refusalOfDef("TRACKS X 0 DO 1e12 STEP 1 ;"), HasSubstr("number of tracks"));
  EXPECT_THAT(refusalOfDef("TRACKS X 0 DO 900000 STEP 900 ;"), HasSubstr("past the limit"));
  EXPECT_THAT(refusalOfDef("TRACKS X 0 DO 9 STEP 0 ;"), HasSubstr("must be positive"));
}

TEST(DefVias, AreDrawnOrGivenByParameters) {
  const Design design = designOf(section(
      "VIAS",
      {"drawn + RECT m2 + MASK 1 ( -9 -9 ) ( 9 9 ) + POLYGON m3 ( 0 0 ) ( 5 0 ) ( * 5 ) ( 0 * )",
       "ruled + VIARULE r + CUTSIZE 100 100 + LAYERS m1 v1 m2 + CUTSPACING 100 100 "
       "+ ENCLOSURE 10 20 30 40 + ROWCOL 2 1"}));
  const Via& drawn = design.tech.vias[ViaId{2}];
  EXPECT_EQ(drawn.origin, ViaOrigin::kDef);
  EXPECT_THAT(drawn.shapes,
              ElementsAre(LayerBox{kM2, {-9, -9, 9, 9}}, LayerBox{kM3, {0, 0, 5, 5}}));
  const Via& ruled = design.tech.vias[ViaId{3}];
  ASSERT_EQ(ruled.shapes.size(), 4);
  EXPECT_EQ(ruled.shapes.back(), (LayerBox{kM2, {-80, -190, 80, 190}}));
}

TEST(DefVias, ReplaceADifferentLefViaOfTheirName) {
  const Design design = designOf(
      section("VIAS", {"via12 + RECT m1 ( 0 0 ) ( 9 9 )",
                       "via23 + RECT m3 ( -100 -100 ) ( 100 100 ) + RECT m2 ( -50 -80 ) ( 50 80 ) "
                       "+ RECT v2 ( -50 -50 ) ( 50 50 )"}));
  ASSERT_EQ(design.tech.vias.size(), 2);
  EXPECT_THAT(design.tech.vias[ViaId{0}].shapes, ElementsAre(LayerBox{kM1, {0, 0, 9, 9}}));
  EXPECT_EQ(design.tech.vias[ViaId{1}].origin, ViaOrigin::kLef);
}

TEST(DefWireRules, MayNameViasAndNoWidth) {
  const Design design = designOf(section("NONDEFAULTRULES", {"r + HARDSPACING + VIA via23"}));
  const WireRule& rule = design.tech.wireRules.front();
  EXPECT_THAT(rule.vias, ElementsAre(ViaId{1}));
  EXPECT_EQ(rule.layers[kM3].width, 200);
  EXPECT_EQ(rule.layers[kM3].spacing, 0);
}

TEST(DefBlockages, OnlyThoseForWiresAreKeptWithTheFills) {
  const Design design = designOf(
      section("BLOCKAGES", {"PLACEMENT + PARTIAL 50 RECT ( 0 0 ) ( 9 9 )",
                            "LAYER m1 + FILLS RECT ( 0 0 ) ( 9 9 )",
                            "LAYER m2 + PUSHDOWN + SPACING 30 RECT ( 0 0 ) ( 9 9 ) "
                            "POLYGON ( 10 0 ) ( 30 0 ) ( 30 5 ) ( 20 5 ) ( 20 9 ) ( 10 9 )"}) +
      section("FILLS", {"LAYER m3 + OPC RECT ( 1 2 ) ( 3 4 )", "VIA via12 + MASK 1 ( 500 500 )"}));
  ASSERT_EQ(design.blockages.size(), 3 + 1 + 3);
  EXPECT_EQ(design.blockages[2].layer, kM2);
  EXPECT_EQ(design.blockages[2].spacing, 30);
  EXPECT_EQ(design.blockages[3].box, (Box{1, 2, 3, 4}));
  EXPECT_EQ(design.blockages[5].box, (Box{450, 450, 550, 550}));
}

TEST(DefComponents, AllEightOrientationsPlaceAPin) {
  const std::vector<std::pair<std::string, Box>> pinA = {
      {"N", {100, 400, 200, 700}},  {"S", {800, 1300, 900, 1600}},  {"W", {1300, 100, 1600, 200}},
      {"E", {400, 800, 700, 900}},  {"FN", {800, 400, 900, 700}},   {"FS", {100, 1300, 200, 1600}},
      {"FW", {400, 100, 700, 200}}, {"FE", {1300, 800, 1600, 900}},
  };
  for (const auto& [orientation, box] : pinA) {
    const Design design = designOf(section(
        "COMPONENTS", {"u INV + SOURCE DIST + HALO 1 1 1 1 + PLACED ( 50 70 ) " + orientation}));
    EXPECT_EQ(flatten(design).front().box, moved(box, {50, 70})) << orientation;
  }
}

TEST(DefComponents, FaultsAreRefusedWithTheirLine) {
  const auto refusal = [](const std::string& entry) {
    return refusalOfDef(inverters() + section("COMPONENTS", {entry}));
  };
  EXPECT_EQ(refusal("u NAND + PLACED ( 0 0 ) N"), "t.def:4: unknown macro 'NAND'");
  EXPECT_EQ(refusal("u INV"), "t.def:4: component 'u' is not placed");
  EXPECT_EQ(refusal("u INV + UNPLACED"), "t.def:4: component 'u' is not placed");
  EXPECT_EQ(refusal("u1 INV + PLACED ( 0 0 ) N"), "t.def:4: component 'u1' is defined twice");
  EXPECT_THAT(refusal("u INV + PLACED ( 0 0 ) R90"), HasSubstr("expected an orientation"));
  EXPECT_THAT(refusal("u INV + PLACED ( 536870000 0 ) N"), HasSubstr("past the limit"));
  EXPECT_EQ(refusal("u INV + PLACED ( 0 0 ) N + WEIGHT 1\n- v INV + PLACED ( 0 0 ) N"),
            "t.def:5: expected ';', found '-'");
}

TEST(DefPins, AreWrittenWithOrWithoutPorts) {
  const Design design = designOf(section(
      "PINS", {"a + NET a + DIRECTION INPUT + PLACED ( 0 500 ) E + LAYER m3 ( -10 -30 ) ( 10 40 )",
               "b + NET b + PORT + LAYER m2 MASK 1 ( 0 0 ) ( 5 5 ) + FIXED ( 100 0 ) N "
               "+ PORT + POLYGON m3 ( 0 0 ) ( 4 0 ) ( 4 2 ) ( 0 2 ) + VIA via12 ( 0 0 ) "
               "+ COVER ( 900 900 ) S"}));
  EXPECT_THAT(design.ioPins[0].shapes, ElementsAre(LayerBox{kM3, {-30, 490, 40, 510}}));
  const std::vector<LayerBox>& shapes = design.ioPins[1].shapes;
  ASSERT_EQ(shapes.size(), 5);
  EXPECT_EQ(shapes[0], (LayerBox{kM2, {100, 0, 105, 5}}));
  EXPECT_EQ(shapes[1], (LayerBox{kM3, {896, 898, 900, 900}}));
}

TEST(DefPins, OneWithoutAPlaceIsRefusedOnlyIfConnected) {
  const std::string pins = inverters() + section("PINS", {"p + NET n + LAYER m2 ( 0 0 ) ( 5 5 )"});
  EXPECT_TRUE(designOf(pins + section("NETS", {"n ( PIN p )"})).ioPins[0].shapes.empty());
  EXPECT_EQ(refusalOfDef(pins + section("NETS", {"n ( PIN p ) ( u1 A )"})),
            "t.def:4: IO pin 'p' is connected but not placed");
}

TEST(DefPins, OneWithoutShapesStaysListed) {
  const LoadedDesign loaded = parse(lef(), def(inverters() + section("PINS", {"p + NET n"}) +
                                               section("NETS", {"n ( PIN p ) ( u1 A )"})));
  EXPECT_EQ(loaded.design.nets.front().pins.size(), 2);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("t.def:4: IO pin 'p' has no shape")));
}

}  // namespace
}  // namespace mikami::samples
