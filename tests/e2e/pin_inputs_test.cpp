#include <fmt/format.h>

#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Pins = SmallDesign;

TEST_F(Pins, PolygonsInAMacroWithAnOriginAreReachedInAllEightOrientations) {
  addMacros(R"(MACRO BENT
  ORIGIN 1 2 ;
  SIZE 1.2 BY 1.8 ;
  PIN A PORT LAYER M1 ;
    POLYGON -0.8 -1.8 -0.4 -1.8 -0.4 -1.64 -0.64 -1.64 -0.64 -1.2 -0.8 -1.2 ; END END A
  PIN Y PORT LAYER M1 ; RECT -0.2 -0.8 0 -0.4 ; END END Y
END BENT
)");
  // Where the hull of A, (200, 200) to (600, 800), lies in each orientation.
  const std::vector<std::pair<std::string, Point>> turns{
      {"N", {200, 200}},  {"W", {1000, 200}}, {"S", {600, 1000}},  {"E", {200, 600}},
      {"FN", {600, 200}}, {"FW", {200, 200}}, {"FS", {200, 1000}}, {"FE", {1000, 600}}};
  const auto siteOf = [](int i) { return Point{600 + 2800 * (i % 4), 2000 + 5000 * (i / 4)}; };
  std::vector<std::string> cells;
  std::vector<std::string> nets;
  for (int i = 0; i < 8; ++i) {
    cells.push_back(
        fmt::format("u{} BENT + PLACED ( {} {} ) {}", i, siteOf(i).x, siteOf(i).y, turns[i].first));
    nets.push_back(fmt::format("n{0} ( u{0} A ) ( u{1} Y )", i, (i + 1) % 8));
  }
  const Design design = routeClean(section("COMPONENTS", cells) + section("NETS", nets));
  for (int i = 0; i < 8; ++i) {
    const Box pin = moved(i % 2 == 0 ? Box{0, 0, 400, 600} : Box{0, 0, 600, 400}, turns[i].second);
    EXPECT_TRUE(hasMetalIn(design, fmt::format("n{}", i), "V1", moved(pin, siteOf(i))))
        << turns[i].first;
  }
}

TEST_F(Pins, OffTheTracks) {
  addMacros(macro("BETWEEN", "LAYER M1 ; RECT 0.365 0.515 0.445 0.775 ;"));
  const Design design = routeClean(twoCells("BETWEEN"));
  EXPECT_TRUE(hasMetalIn(design, "a", "V1", {2365, 2515, 2445, 2775}));
}

TEST_F(Pins, ThatMeetATrackOnlyAtTheirEdge) {
  addMacros(macro("EDGE", "LAYER M1 ; RECT 0.3 0.5 0.38 0.8 ;"));
  EXPECT_TRUE(hasMetalIn(routeClean(twoCells("EDGE")), "a", "V1", {2300, 2500, 2380, 2800}));
}

constexpr const char* kEdgePort = "LAYER M3 ; RECT 0 0.85 0.2 0.93 ;";
constexpr const char* kCovers =
    "OBS LAYER M2 ; RECT -0.2 0 0.6 1.8 ; LAYER M4 ; RECT -0.2 0 0.6 1.8 ;";

TEST_F(Pins, OffTheTracksAndCoveredAreLedOutToACrossing) {
  addMacros(
      macro("BLOCK", kEdgePort,
            std::string(kCovers) +
                " LAYER M3 ; RECT 0 0 0.6 0.7 ; RECT 0 1.08 0.6 1.8 ; RECT 0.4 0 0.6 1.8 ; END"));
  const Design design = routeClean(twoCells("BLOCK"));
  const Wiring& wiring = netNamed(design, "a").wiring;
  EXPECT_TRUE(
      std::ranges::any_of(wiring.vias, [](const PlacedVia& via) { return via.at.y == 2890; }));
}

TEST_F(Pins, AtTheEdgeOfABlockWhoseObstructionCoversThemAreStillJoined) {
  addMacros(
      macro("COVERED", kEdgePort, std::string(kCovers) + " LAYER M3 ; RECT 0 0 0.6 1.8 ; END"));
  place(twoCells("COVERED"));
  routePlaced("--drc-report r.rpt");
  EXPECT_THAT(read("routed.def"), testing::HasSubstr(" 2890 )"));
  EXPECT_THAT(read("r.rpt"), testing::Not(testing::HasSubstr("Open")));
}

TEST_F(Pins, UnderAPowerStrap) {
  const Design design = routeClean(
      section("SPECIALNETS", {"VDD + USE POWER + ROUTED M3 1600 ( 0 2900 ) ( 12000 * )"}) +
      twoCells());
  EXPECT_FALSE(hasMetalIn(design, "a", "M3", {0, 2100, 12000, 3700}));
}

TEST_F(Pins, WithShapesOnTwoLayers) {
  addMacros(macro("TALL", std::string(kPlainPort) + " LAYER M2 ; RECT 0.26 0.46 0.34 1.34 ;"));
  EXPECT_FALSE(hasMetalIn(routeClean(twoCells("TALL")), "a", "V1", {2000, 2000, 3200, 3800}));
}

TEST_F(Pins, SplitOverPortsNeedOnlyOneOfThem) {
  addMacros(macro(
      "SPLIT", "LAYER M1 ; RECT 0.26 0.1 0.34 0.5 ; END PORT LAYER M1 ; RECT 0.26 1.2 0.34 1.7 ;",
      "OBS LAYER M2 ; RECT 0 0 0.6 0.7 ; END"));
  EXPECT_TRUE(hasMetalIn(routeClean(twoCells("SPLIT")), "a", "V1", {2260, 3200, 2340, 3700}));
}

TEST_F(Pins, OfTheDieWithAndWithoutPort) {
  const std::string port = " + PORT + LAYER M3 ( -100 -100 ) ( 100 100 ) + PLACED ";
  routeClean(
      section("PINS", {ioPin("a1", "a", "M3", {1100, 6030}),
                       "a2 + NET a" + port + "( 10900 6030 ) N" + port + "( 4100 6030 ) N"}) +
      section("NETS", {"a ( PIN a1 ) ( PIN a2 )"}));
  EXPECT_NEAR(readJson("r.json").at("route__wirelength"), 3, 0.3);
}

TEST_F(Pins, OnAndPartlyOutsideTheDieEdge) {
  const Design design = routeClean(
      section("PINS", {ioPin("w", "a", "M3", {0, 6030}), ioPin("e", "a", "M3", {11900, 3000}),
                       ioPin("s", "b", "M2", {5000, 100}), ioPin("n", "b", "M2", {7100, 12020})}) +
      section("NETS", {"a ( PIN w ) ( PIN e )", "b ( PIN s ) ( PIN n )"}));
  EXPECT_TRUE(hasMetalIn(design, "a", "M3", {0, 5930, 100, 6130}));
}

TEST_F(Pins, BelowAndAboveTheLayersAreReachedByVias) {
  const Design design = routeClean(
      section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
          section("PINS",
                  {"top + NET a + LAYER M6 ( -400 -400 ) ( 400 400 ) + PLACED ( 9450 9000 ) N"}) +
          section("NETS", {"a ( u1 Y ) ( PIN top )"}),
      "--layers M3:M4");
  EXPECT_THAT(layersWithWires(design), ElementsAre("M3", "M4"));
  EXPECT_GE(netNamed(design, "a").wiring.vias.size(), 5U);
}

TEST_F(Pins, AboveTheLayersAndOverOtherMetalGoDownBesideIt) {
  const Design design = routeClean(
      section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
          section("PINS",
                  {"top + NET a + LAYER M6 ( -400 -400 ) ( 400 400 ) + PLACED ( 9450 9000 ) N"}) +
          section("BLOCKAGES", {"LAYER M4 RECT ( 8700 8200 ) ( 10200 9800 )"}) +
          section("NETS", {"a ( u1 Y ) ( PIN top )"}),
      "--layers M2:M3");
  EXPECT_THAT(layersWithWires(design), testing::IsSubsetOf({"M2", "M3"}));
  EXPECT_FALSE(hasMetalIn(design, "a", "M5", {0, 0, 6000, 12000}));
}

TEST_F(Pins, ThatPowerWiringShortsAreStillJoined) {
  addMacros(macro("COVERED", kEdgePort, std::string(kCovers) + " END"));
  place(section("SPECIALNETS", {"VDD + USE POWER + RECT M3 ( 1500 2500 ) ( 2020 3300 )"
                                " + RECT M4 ( 1500 2500 ) ( 2300 3300 )"}) +
        twoCells("COVERED"));
  EXPECT_THAT(routePlaced("--drc-report r.rpt"), exitsWith(1));
  EXPECT_THAT(read("r.rpt"), testing::HasSubstr("net:VDD"));
  EXPECT_THAT(read("r.rpt"), testing::Not(testing::HasSubstr("Open")));
}

TEST_F(Pins, AreJoinedWithinASingleLayer) {
  EXPECT_THAT(layersWithWires(routeClean(twoCells(), "--layers M2:M2")), ElementsAre("M2"));
  EXPECT_THAT(layersWithWires(routeClean(twoCells(), "--layers M3:M3")), ElementsAre("M3"));
}

TEST_F(Pins, ThatAbutNeedNoWire) {
  const Design design = routeClean(section("PINS", {ioPin("a1", "a", "M3", {1100, 6030}),
                                                    ioPin("a2", "a", "M3", {1300, 6030})}) +
                                   section("NETS", {"a ( PIN a1 ) ( PIN a2 )"}));
  EXPECT_THAT(metalOf(design, "a"), IsEmpty());
}

}  // namespace
}  // namespace mikami
