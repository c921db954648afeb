#include "tests/e2e/eco_fixture.hpp"

namespace mikami {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(EcoCommand, ReturnsTheBytesOfACleanDesign) {
  // The stub and the odd spacing are the other router's own.
  writeCrossing("in.def", "+  ROUTED M3 ( 300 2970 )\t( 5700 * ) NEW M3 ( 1100 2970 ) ( * 3500 )",
                kWireB);
  mendClean("in.def");
  EXPECT_EQ(read("out.def"), read("in.def"));
  EXPECT_THAT(changedNets(), IsEmpty());
}

TEST_F(EcoCommand, RoutesAnUnroutedNetAndLeavesTheOtherAsItIs) {
  writeCrossing("in.def", "", kWireB);
  const Invocation run = eco("in.def");
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.out, HasSubstr("Changed net:a (unrouted): 0.00 um, 0 vias -> 5."));
  EXPECT_THAT(read("out.def"), HasSubstr(kWireB));
  const nlohmann::json change = readJson("r.json").at("changed_nets").at(0);
  EXPECT_EQ(change.at("wirelength_before"), 0);
  EXPECT_GT(change.at("wirelength_after"), 5);
}

TEST_F(EcoCommand, LeadsAWireRoundANewBlockageAndKeepsTheRestOfIt) {
  writeCrossing("in.def", kWireA, kWireB, blockageOnA());
  const Design mended = mendClean("in.def");
  EXPECT_THAT(changedNets(), ElementsAre("a (blocked)"));
  EXPECT_THAT(read("out.def"), HasSubstr(" 2970 ) ( 5700 * )"));
  for (const Shape& shape : metalOf(mended, "a")) {
    EXPECT_TRUE(shape.box.xhi < 3000 || shape.box.dy() == 80);
  }
}

TEST_F(EcoCommand, JoinsAWireThatLiesOffTheGrid) {
  writeCrossing("in.def", "+ ROUTED M3 ( 300 2995 ) ( 5700 * )", kWireB, blockageOnA());
  mendClean("in.def");
  EXPECT_THAT(read("out.def"), HasSubstr(" 2995 ) ( 5700 * )"));
}

TEST_F(EcoCommand, JoinsAWireOnALayerThatIsNotRoutedOn) {
  const std::string wire = "M1 ( 2900 3000 ) ( 7000 * )";
  place(section("COMPONENTS",
                {"u1 BUF + PLACED ( 2000 2000 ) N", "u2 BUF + PLACED ( 8000 6000 ) N"}) +
        section("NETS", {"a ( u1 Y ) ( u2 A ) + ROUTED " + wire}));
  const Design mended = mendClean("placed.def");
  EXPECT_TRUE(hasMetalIn(mended, "a", "M1", {5000, 2990, 5010, 3010}));
  EXPECT_FALSE(hasMetalIn(mended, "a", "M2", {0, 0, 5000, 12000}));
}

TEST_F(EcoCommand, TiesAMovedPinToItsSupplyAgain) {
  routeClean(section("COMPONENTS",
                     {"u1 BUF + PLACED ( 2000 2000 ) N", "u2 BUF + PLACED ( 4000 2000 ) N"}) +
             section("SPECIALNETS", {"VSS + ROUTED M3 200 ( 500 5000 ) ( 11500 * )"}) +
             section("NETS", {"VSS ( u1 A ) ( u2 A ) + USE GROUND"}));
  edit("routed.def", "in.def", "( 4000 2000 )", "( 10000 6000 )");
  const Design mended = mendClean("in.def");
  EXPECT_FALSE(hasMetalIn(mended, "VSS", "M2", {4000, 0, 9000, 12000}));
  EXPECT_LT(readJson("r.json").at("route__wirelength"), 5);
}

TEST_F(EcoCommand, FollowsAMovedCellAndLeavesNoStubBehind) {
  routeClean(twoCells());
  edit("routed.def", "in.def", "( 8000 6000 )", "( 4000 3800 )");
  const Design mended = mendClean("in.def");
  EXPECT_THAT(changedNets(), ElementsAre("a (pins changed)", "b (pins changed)"));
  for (const char* net : {"a", "b"}) {
    for (const Shape& shape : metalOf(mended, net)) EXPECT_LT(shape.box.xhi, 6000);
  }
}

TEST_F(EcoCommand, RemovesTheBranchToAPinThatWasDropped) {
  const Design before = routeClean(
      section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N", "u2 BUF + PLACED ( 4000 2000 ) N",
                             "u3 BUF + PLACED ( 9000 8000 ) N"}) +
      section("NETS", {"a ( u1 Y ) ( u2 A ) ( u3 A )"}));
  edit("routed.def", "in.def", "- u3 BUF + PLACED ( 9000 8000 ) N ;", "");
  edit("in.def", "in.def", "( u3 A )", "");
  const Design mended = mendClean("in.def");
  EXPECT_THAT(changedNets(), ElementsAre("a (pins changed)"));
  EXPECT_EQ(readJson("r.json").at("searches"), 0);
  EXPECT_LT(readJson("r.json").at("route__wirelength"), 3);
}

TEST_F(EcoCommand, MovesANeighbourOnlyWhereItCoversAPin) {
  place(section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
        section("PINS", {ioPin("a1", "a", "M3", {9100, 2970}), ioPin("b1", "b", "M2", {2300, 500}),
                         ioPin("b2", "b", "M2", {2300, 11000})}) +
        // Only the track over the pin leads to it.
        section("BLOCKAGES", {"LAYER M1 RECT ( 1900 2000 ) ( 2160 3800 )",
                              "LAYER M1 RECT ( 2440 2000 ) ( 2700 3800 )"}) +
        section("NETS", {"a ( PIN a1 ) ( u1 A )",
                         "b ( PIN b1 ) ( PIN b2 ) + ROUTED M2 ( 2300 500 ) ( * 11000 )"}));
  const Design mended = mendClean("placed.def");
  EXPECT_THAT(changedNets(), ElementsAre("a (unrouted)", "b (in the way)"));
  for (const Shape& shape : metalOf(mended, "b")) {
    EXPECT_TRUE(shape.box.yhi < 6000 || (shape.box.xlo == 2260 && shape.box.xhi == 2340));
  }

  write("frozen.txt", "b\n");
  const Invocation run = eco("placed.def", "--freeze-nets frozen.txt");
  EXPECT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, HasSubstr("In the way of net:a: frozen net, net:b,"));
  EXPECT_THAT(read("out.def"), HasSubstr("+ ROUTED M2 ( 2300 500 ) ( * 11000 ) ;"));
}

TEST_F(EcoCommand, RoutesTheNamedNetsAnew) {
  writeCrossing("in.def", "+ ROUTED M3 ( 300 2970 ) ( * 4050 ) ( 5700 * ) ( * 2970 )", kWireB);
  write("nets.txt", "\xEF\xBB\xBF# The detour\r\na\r\n");
  mendClean("in.def", "--nets nets.txt");
  EXPECT_THAT(changedNets(), ElementsAre("a (named)"));
  EXPECT_LT(readJson("r.json").at("changed_nets").at(0).at("wirelength_after"), 5.5);
}

TEST_F(EcoCommand, TakesWiresAndTheirViasFromTheBaseByteForByte) {
  const std::string via = section("VIAS", {"own + RECT M2 ( -40 -130 ) ( 40 130 ) + RECT V2 ( -40 "
                                           "-40 ) ( 40 40 ) + RECT M3 ( -130 -40 ) ( 130 40 )"});
  const std::string wireB =
      "+ FIXED M2 ( 3100 270 ) ( * 990 ) own ( 3500 * ) own ( * 5670 ) ( 3100 * )";
  writeCrossing("base.def", kWireA, wireB, via);
  writeCrossing("in.def", "", "");
  mendClean("in.def", "--base base.def");
  EXPECT_THAT(changedNets(), IsEmpty());
  EXPECT_THAT(read("out.def"), HasSubstr(kWireA));
  EXPECT_THAT(read("out.def"), HasSubstr(wireB));

  const std::string ownWire = "+ ROUTED M3 ( 300 2970 ) ( 3000 * ) ( 5700 * )";
  writeCrossing("in.def", ownWire, "");
  mendClean("in.def", "--base base.def");
  EXPECT_THAT(read("out.def"), testing::AllOf(HasSubstr(ownWire), Not(HasSubstr(kWireA))));
}

TEST_F(EcoCommand, ReplacesTheWiresOfANetThatIsListedTwice) {
  writeCrossing("in.def", std::string(kWireA) + " ;\n- a + USE SIGNAL", kWireB, blockageOnA());
  mendClean("in.def");
  EXPECT_THAT(read("out.def"), Not(HasSubstr(kWireA)));
}

TEST_F(EcoCommand, KeepsTheWidthOfANonDefaultRuleWhereItJoinsOldWire) {
  place(
      section("NONDEFAULTRULES", {"wide + LAYER M2 WIDTH 160 + LAYER M3 WIDTH 160"}) +
      section("PINS",
              {ioPin("a1", "a", "M3", {1100, 6030}), ioPin("a2", "a", "M3", {10900, 6030})}) +
      blockage("M3", "( 5800 5800 ) ( 6200 6200 )") +
      section(
          "NETS",
          {"a ( PIN a1 ) ( PIN a2 ) + NONDEFAULTRULE wide + ROUTED M3 ( 1100 6030 ) ( 10900 * )"}));
  const Design mended = mendClean("placed.def");
  for (const Wire& wire : netNamed(mended, "a").wiring.wires) EXPECT_EQ(wire.width, 160);
}

TEST_F(EcoCommand, CuresAnAntennaThatItMakesAndLeavesOneThatItFinds) {
  die_ = "( 0 0 ) ( 36000 6000 )";
  routeClean(section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
             section("PINS", {ioPin("in", "a", "M3", {32300, 2970})}) +
             section("NETS", {"a ( PIN in ) ( u1 A )"}));
  for (const std::string layer : {"M2", "M3"}) {
    editTechnology("LAYER " + layer, "AREA", "ANTENNAAREARATIO 48 ;\n  AREA");
  }
  mendClean("routed.def");
  EXPECT_EQ(readJson("r.json").at("antennas").size(), 1);
  EXPECT_THAT(changedNets(), IsEmpty());

  mendClean("placed.def");
  ASSERT_THAT(check("--def out.def --report c.json"), exitsWith(0));
  EXPECT_EQ(readJson("c.json").at("antennas").size(), 0);
}

TEST_F(EcoCommand, WritesItsFirstAttemptWhenTheTimeIsUp) {
  generate(300);
  const Invocation run = eco("placed.def", "--time-limit 0");
  EXPECT_THAT(run, exitsWith(1));
  EXPECT_EQ(readJson("r.json").at("cut_short_by"), "time limit");
  ASSERT_THAT(check("--def out.def --report c.json"), exitsWith(1));
  EXPECT_EQ(readJson("c.json").at("violations_by_type"),
            readJson("r.json").at("violations_by_type"));
}

TEST_F(EcoCommand, ExplainsBadInputAndWritesNothing) {
  writeCrossing("in.def", kWireA, kWireB);
  write("nets.txt", "a\nc\n");
  write("a.txt", "a");
  edit("in.def", "coarse.def", "MICRONS 1000", "MICRONS 100");
  edit("in.def", "broken.def", "( 5700 * )", "( 5700 * ) noVia");
  writeCrossing("bare.def", "", "");
  EXPECT_THAT(eco("in.def", "--nets nets.txt"), failsWith(2, "nets.txt:2: unknown net 'c'"));
  EXPECT_THAT(eco("in.def", "--nets a.txt --freeze-nets a.txt"), failsWith(2, "both frozen"));
  EXPECT_THAT(eco("in.def", "--freeze-layers M2,M9"), failsWith(2, "'M9' is no routing or cut"));
  EXPECT_THAT(eco("in.def", "--region 100 100 200 200"), failsWith(2, "none of the die"));
  EXPECT_THAT(eco("in.def", "--base coarse.def"), failsWith(2, "100 units to a micron"));
  EXPECT_THAT(eco("bare.def", "--base broken.def"), failsWith(2, "broken.def:13: unknown via"));
  EXPECT_THAT(eco("in.def", "--base out.def"), failsWith(2, "uses that file for something else"));
  EXPECT_EQ(files().count("out.def"), 0);
}

}  // namespace
}  // namespace mikami
