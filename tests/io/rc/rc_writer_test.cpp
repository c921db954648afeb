#include "io/rc/rc_writer.hpp"

#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

/// A micron of wire has 10 ohms and 0.1 * 2 + 2 * 0.4 = 1 pF, and a cut has 6 ohms.
constexpr const char* kLef = R"(
LAYER m1 TYPE ROUTING ; WIDTH 0.1 ;
  RESISTANCE RPERSQ 1 ; CAPACITANCE CPERSQDIST 2 ; EDGECAPACITANCE 0.4 ; END m1
LAYER v1 TYPE CUT ; RESISTANCE 6 ; END v1
LAYER m2 TYPE ROUTING ; WIDTH 0.1 ; RESISTANCE RPERSQ PWL ( ( 1 2 ) ( 3 4 ) ) ; END m2
VIA twin
  LAYER m1 ; RECT -0.05 -0.05 0.05 0.05 ;
  LAYER v1 ; RECT -0.04 -0.04 -0.01 0.04 ; RECT 0.01 -0.04 0.04 0.04 ;
  LAYER m2 ; RECT -0.05 -0.05 0.05 0.05 ;
END twin
MACRO DOT SIZE 1 BY 1 ;
  PIN A DIRECTION INPUT ; PORT LAYER m1 ; RECT -0.05 -0.05 0.05 0.05 ; END END A
  PIN Y DIRECTION OUTPUT TRISTATE ; PORT LAYER m1 ; RECT -0.05 0.95 0.05 1.05 ; END END Y
END DOT
)";

/// The pins `u1/Y`, `u2/A` and `u3/A` lie on y = 1000, at x = 1000, 3000 and 7000.
LoadedDesign designWith(const std::string& net) {
  return parse(kLef, def(section("COMPONENTS",
                                 {"u1 DOT + PLACED ( 1000 0 ) N", "u2 DOT + PLACED ( 3000 1000 ) N",
                                  "u3 DOT + PLACED ( 7000 1000 ) N"}) +
                         section("PINS", {"p + LAYER m2 ( -50 -50 ) ( 50 50 ) "
                                          "+ PLACED ( 2000 4000 ) N"}) +
                         section("NETS", {net})));
}

std::string rcOf(const std::string& net) {
  const LoadedDesign loaded = designWith(net);
  return rcText(loaded.design, loaded.electrical, {});
}

TEST(RcWriter, AChainStartsAtTheOutputAndPassesEachPin) {
  EXPECT_EQ(rcOf("n ( u3 A ) ( u2 A ) ( u1 Y ) + ROUTED m1 ( 7000 1000 ) ( 1000 * )"),
            "n 1 u1/Y 2 ( 0 1 ( 20 3 ( 0 0 u2/A ) , ( 40 2 u3/A ) ) ) \n");
}

TEST(RcWriter, APinThatJoinsTwoWiresIsNamedBeforeWhatFollowsIt) {
  EXPECT_EQ(rcOf("n ( u1 Y ) ( u2 A ) ( u3 A ) + ROUTED m1 ( 1000 1000 ) ( 2950 * 0 ) "
                 "NEW m1 ( 3050 1000 0 ) ( 7000 * )"),
            "n 1 u1/Y 2 ( 0 0.975 ( 19.5 2.95 u2/A , ( 39.5 1.975 u3/A ) ) ) \n");
}

TEST(RcWriter, AWireForksWhereAnotherEndsOnIt) {
  // Of the 3 pF and 30 ohms before a via of 3 ohms, half of the capacitance lies 30/33 along.
  EXPECT_THAT(rcOf("n ( u1 Y ) ( u2 A ) ( PIN p ) + ROUTED m1 ( 1000 1000 ) ( 3000 * ) "
                   "NEW m1 ( 2000 1000 ) ( * 4000 ) twin"),
              testing::AnyOf("n 1 u1/Y 2 ( 0 0.5 ( 10 2.63636 ( 10 0.5 u2/A ) , "
                             "( 33 1.36364 PIN/p ) ) ) \n",
                             "n 1 u1/Y 2 ( 0 0.5 ( 10 2.63636 ( 33 1.36364 PIN/p ) , "
                             "( 10 0.5 u2/A ) ) ) \n"));
}

TEST(RcWriter, AStubKeepsItsCapacitanceAndAnUnreachedPinIsLeftOut) {
  EXPECT_EQ(rcOf("n ( u1 Y ) ( u2 A ) ( u3 A ) + ROUTED m1 ( 1000 1000 ) ( 5000 * )"),
            "n 1 u1/Y 1 ( 0 1 ( 20 3 u2/A ) ) \n");
}

TEST(RcWriter, AnIoPinDrivesANetWithoutAnOutput) {
  EXPECT_EQ(rcOf("n ( u2 A ) ( PIN p ) + ROUTED m2 ( 2000 4000 ) ( 3000 * ) ( * 1000 ) twin"),
            "n 1 PIN/p 1 ( 0 0 ( 3 0 u2/A ) ) \n");
}

TEST(RcWriter, NewWiresCountWithTheDesignsOwn) {
  const LoadedDesign loaded = designWith("n ( u1 Y ) ( u2 A ) + FIXED m1 ( 1000 1000 ) ( 2000 * )");
  EXPECT_EQ(rcText(loaded.design, loaded.electrical, {}), "");
  Routing routing(1);
  routing[NetId{0}].wires.push_back({kM1, {2000, 1000}, {3000, 1000}, 100, 50, 50});
  EXPECT_EQ(rcText(loaded.design, loaded.electrical, routing),
            "n 1 u1/Y 1 ( 0 1 ( 20 1 u2/A ) ) \n");
}

}  // namespace
}  // namespace mikami::samples
