#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Nets = SmallDesign;

std::string oneCell() { return section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}); }

TEST_F(Nets, WithNoPinOrOneGetNoWire) {
  const Design design =
      routeClean(section("COMPONENTS",
                         {"u1 BUF + PLACED ( 2000 2000 ) N", "u2 BUF + PLACED ( 8000 6000 ) N"}) +
                 section("NETS", {"none", "one ( u1 A )", "two ( u1 Y ) ( u2 A )"}));
  EXPECT_THAT(metalOf(design, "none"), IsEmpty());
  EXPECT_THAT(metalOf(design, "one"), IsEmpty());
  EXPECT_THAT(metalOf(design, "two"), Not(IsEmpty()));
}

TEST_F(Nets, ADesignWithNothingToRouteComesBackAsItIs) {
  for (const std::string& sections :
       {std::string(), oneCell(), oneCell() + section("NETS", {"one ( u1 A )"})}) {
    routeClean(sections);
    EXPECT_EQ(read("routed.def"), read("placed.def"));
  }
}

/// A cell with a supply pin, and a rail over that pin.
class TieOff : public SmallDesign {
 protected:
  TieOff() {
    addMacros(macro("CELL", kPlainPort,
                    "PIN VDD USE POWER ; PORT LAYER M1 ; RECT 0 1.7 1.2 1.9 ; END END VDD"));
  }

  Design tie(const std::string& pinsOfSupply, const std::string& net) {
    return routeClean(
        section("COMPONENTS",
                {"u1 CELL + PLACED ( 2000 2000 ) N", "u2 CELL + PLACED ( 9000 2000 ) N"}) +
        section("SPECIALNETS", {"VDD " + pinsOfSupply +
                                " + USE POWER + ROUTED M1 200 + SHAPE FOLLOWPIN ( 0 3800 ) "
                                "( 12000 * )"}) +
        section("NETS", {net}));
  }

  void expectShortTie(const Design& design) {
    EXPECT_TRUE(hasMetalIn(design, "VDD", "M1", {2260, 2460, 2340, 3340}));
    EXPECT_TRUE(hasMetalIn(design, "VDD", "M1", {0, 3700, 12000, 3900}));
    EXPECT_LT(readJson("r.json").at("route__wirelength"), 3);
  }
};

TEST_F(TieOff, ToTheSupplyPinOfItsCell) {
  expectShortTie(tie("( * VDD )", "VDD ( u1 A ) ( u1 VDD ) + USE POWER"));
}

TEST_F(TieOff, ToAFarPinGoesToTheRailThatJoinsIt) {
  expectShortTie(tie("", "VDD ( u1 A ) ( u2 VDD ) + USE POWER"));
}

TEST_F(TieOff, ThatListsOnlyTheInputGoesToTheSpecialWiring) {
  expectShortTie(tie("( * VDD )", "VDD ( u1 A ) + USE POWER"));
}

TEST_F(TieOff, AsANetOfItsOwnIsRoutedLikeAnyOther) {
  const Design design = tie("", "low ( u1 A ) ( u2 A ) + USE GROUND");
  EXPECT_THAT(metalOf(design, "low"), Not(IsEmpty()));
}

class FixedWires : public SmallDesign {
 protected:
  /// Expects the text back unchanged, and returns the length of all wires in microns.
  double routeWith(const std::string& wiring) {
    routeClean(oneCell() +
               section("PINS",
                       {ioPin("a1", "a", "M3", {10900, 6030}), ioPin("b1", "b", "M3", {6100, 1170}),
                        ioPin("b2", "b", "M3", {6100, 10890})}) +
               section("NETS", {"a ( u1 Y ) ( PIN a1 ) " + wiring, "b ( PIN b1 ) ( PIN b2 )"}));
    EXPECT_THAT(read("routed.def"), HasSubstr("( PIN a1 ) " + wiring));
    return readJson("r.json").at("route__wirelength");
  }

  /// Both nets by their shortest ways, with room for the vias at the pins.
  static constexpr double kLeastLength = 8 + 2.7 + 9.72;
  static constexpr double kSlack = 1.5;
};

TEST_F(FixedWires, ThatMakeTheWholeConnectionGetNothingMore) {
  routeWith("+ COVER M1 ( 2900 2900 ) V1_VV ( * 6030 )\tV2_VH  ( 10900 * )");
  const Design design = readRouted("routed.def");
  EXPECT_EQ(netNamed(design, "a").wiring.wires.size(), 2U);
  EXPECT_EQ(netNamed(design, "a").wiring.vias.size(), 2U);
}

TEST_F(FixedWires, FromOnePinAreCarriedOn) {
  EXPECT_NEAR(routeWith("+ FIXED M3 ( 10900 6030 ) ( 4100 * )"), kLeastLength, kSlack);
}

TEST_F(FixedWires, ThatTouchNoPinAreConnectedTo) {
  // Off the shortest way, so that a router which only avoids it would leave it floating.
  routeWith("+ FIXED M3 ( 4100 9090 ) ( 9100 * )");
  const Design design = readRouted("routed.def");
  const std::vector<Shape> shapes = metalOf(design, "a");
  const auto touchesIt = [&](const Shape& shape) {
    return shape.layer == shapes.front().layer && touches(shape.box, shapes.front().box);
  };
  EXPECT_GT(std::ranges::count_if(shapes, touchesIt), 1);
}

TEST_F(FixedWires, WithVirtualPointsPatchesTapersAndMasks) {
  EXPECT_NEAR(routeWith("+ FIXED M3 TAPER ( 10900 6030 ) MASK 1 ( 8100 * ) RECT ( -200 -40 0 40 )\n"
                        "  VIRTUAL ( 8200 6030 ) ( 4100 * )"),
              kLeastLength, kSlack);
}

TEST_F(FixedWires, OfARoutedDesignLeaveNothingToDo) {
  routeClean(twoCells());
  ASSERT_THAT(route("--def routed.def -o again.def"), exitsWith(0));
  EXPECT_EQ(read("again.def"), read("routed.def"));
}

}  // namespace
}  // namespace mikami
