#include <fmt/format.h>

#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The pins of the sample inverter `u<number>`.
PinRef pinA(int32_t number) { return {InstanceId{number - 1}, 0}; }
PinRef pinY(int32_t number) { return {InstanceId{number - 1}, 1}; }
PinRef pinVdd(int32_t number) { return {InstanceId{number - 1}, 2}; }
PinRef ioPin(int32_t index) { return {InstanceId::kNone, index}; }

std::string placedPin(std::string_view head) {
  return fmt::format("{} + LAYER m2 ( 0 0 ) ( 9 9 ) + PLACED ( 0 0 ) N", head);
}

TEST(DefNets, KeepTheirPinsInOrderAndOnce) {
  const Design design = designOf(
      inverters() + section("NETS", {"n ( u2 A ) ( u1 Y + SYNTHESIZED ) ( u2 A ) + USE SIGNAL",
                                     "none", "one ( u3 Y )", "n ( u3 A ) ( u1 Y )"}));
  ASSERT_EQ(design.nets.size(), 3);
  EXPECT_THAT(netNamed(design, "n").pins, ElementsAre(pinA(2), pinY(1), pinA(3)));
  EXPECT_THAT(netNamed(design, "none").pins, IsEmpty());
  EXPECT_THAT(netNamed(design, "one").pins, ElementsAre(pinY(3)));
}

TEST(DefNets, ATieOffNetIsOneWithItsSpecialNet) {
  const Design design = designOf(
      inverters() + section("SPECIALNETS", {"vdd ( * VDD ) + ROUTED m1 200 ( 0 0 ) ( 900 0 )"}) +
      section("NETS", {"vdd ( u1 A ) ( u2 VDD ) + USE POWER"}));
  ASSERT_EQ(design.nets.size(), 1);
  const Net& net = design.nets.front();
  EXPECT_THAT(net.pins, ElementsAre(pinA(1), pinVdd(2)));
  EXPECT_THAT(net.specialPins, ElementsAre(pinVdd(1), pinVdd(3)));
  EXPECT_EQ(net.specialWiring.wires.size(), 1);
  EXPECT_TRUE(net.wiring.empty());
}

TEST(DefNets, ASupplyOwnsTheFreePinsOfItsName) {
  const Design design =
      designOf(inverters() + section("SPECIALNETS", {"VDD + USE POWER", "low ( u2* VDD )"}) +
               section("NETS", {"n ( u1 VDD )"}));
  EXPECT_THAT(netNamed(design, "low").specialPins, ElementsAre(pinVdd(2)));
  EXPECT_THAT(netNamed(design, "VDD").specialPins, ElementsAre(pinVdd(3)));
  EXPECT_THAT(netNamed(design, "VDD").pins, IsEmpty());
}

TEST(DefNets, AWildcardInNetsMustBeConnected) {
  EXPECT_THAT(designOf(inverters() + section("NETS", {"n ( * A )"})).nets.front().pins,
              ElementsAre(pinA(1), pinA(2), pinA(3)));
}

TEST(DefNets, AnIoPinJoinsTheNetThatItNames) {
  const Design design =
      designOf(inverters() +
               section("PINS", {placedPin("p + NET n"), placedPin("q + NET n + SPECIAL"),
                                placedPin("r + NET alone")}) +
               section("NETS", {"n ( u1 A )"}));
  EXPECT_THAT(netNamed(design, "n").pins, ElementsAre(pinA(1), ioPin(0)));
  EXPECT_THAT(netNamed(design, "n").specialPins, ElementsAre(ioPin(1)));
  EXPECT_EQ(design.ioPins[1].net, NetId{0});
  EXPECT_EQ(design.nets[design.ioPins[2].net].name, "alone");
}

TEST(DefNets, IoPinsThatNoWireWillJoinAreReported) {
  const std::string pins = section("PINS", {placedPin("p + NET n"), placedPin("q + NET n")});
  EXPECT_THAT(parse(lef(), def(pins)).warnings, ElementsAre(HasSubstr("NETS lacks that net")));
}

TEST(DefNets, NamesMayBeEscapedOrBuses) {
  const Design design =
      parse(lef() + "MACRO RAM SIZE 9 BY 9 ; PIN D[0] END D[0] PIN D[1] END D[1] END RAM",
            def(section("COMPONENTS", {R"(m\[3\] RAM + PLACED ( 0 0 ) N)"}) +
                section("NETS",
                        {R"(a\[3\] ( m\[3\] D\[1\] ))", "a[3]", "clk_bF$buf7 ( m[3] D<0> )"})))
          .design;
  EXPECT_THAT(netNamed(design, R"(a\[3\])").pins, ElementsAre(PinRef{InstanceId{0}, 1}));
  EXPECT_THAT(netNamed(design, "a[3]").pins, IsEmpty());
  EXPECT_THAT(netNamed(design, "clk_bF$buf7").pins, ElementsAre(PinRef{InstanceId{0}, 0}));
}

TEST(DefNets, FaultsAreRefusedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"b ( u1 A )", "pin 'u1 A' is listed by two nets, 'a' and 'b'"},
      {"b ( u9 A )", "unknown component 'u9'"},
      {"b ( u2 Q )", "unknown pin 'Q' of component 'u2', a 'INV'"},
      {"b ( PIN p )", "unknown IO pin 'p'"},
      {"b + NONDEFAULTRULE r", "unknown non-default rule 'r'"},
      {"b + ROUTED m9 ( 0 0 ) ( 5 0 )", "unknown layer 'm9'"},
      {"b + ROUTED v1 ( 0 0 ) ( 5 0 )", "a wire in NETS must lie on a routing layer"},
      {"b + ROUTED m1 ( 0 0 ) via99", "unknown via 'via99'"},
      {"b + ROUTED m1 ( 0 0 ) via23 ( 5 0 )", "via 'via23' does not touch the layer of its path"},
      {"b + ROUTED m1 ( 0 0 ) ( 5 5 )", "diagonal wires are not supported"},
      {"b + ROUTED m1 STYLE 1 ( 0 0 ) ( 5 0 )", "wires with a STYLE are not supported"},
      {"b + ROUTED m1 ( * 0 ) ( 5 0 )", "expected a number, found '*'"},
      {"b + RUOTED m1 ( 0 0 ) ( 5 0 )", "'RUOTED' is not supported here"},
      {"b + SUBNET s ( u2 A )", "'SUBNET' is not supported here"},
      {"b ( u2 A ) - c", "expected '+' or ';', found '-'"},
  };
  for (const auto& [entry, cause] : faults) {
    EXPECT_EQ(refusalOfDef(inverters() + section("NETS", {"a ( u1 A )", entry})),
              "t.def:4: " + cause);
  }
}

TEST(DefNets, OfManyFaultsTheFirstIsReported) {
  std::vector<std::string> entries(5000, "n\n");
  std::fill(entries.begin() + 1500, entries.end(), "n ( u9 A )\n");
  EXPECT_EQ(refusalOfDef(section("NETS", entries)), "t.def:1503: unknown component 'u9'");
}

TEST(DefNets, ANetMayHaveAHundredThousandPins) {
  constexpr int32_t kPins = 100'000;
  std::vector<std::string> components;
  std::string net = "n";
  for (int32_t i = 1; i <= kPins; ++i) {
    components.push_back(fmt::format("u{0} INV + PLACED ( {0} 0 ) N", i));
    net += fmt::format(" ( u{} A )", i);
  }
  const Design design = designOf(section("COMPONENTS", components) + section("NETS", {net}));
  ASSERT_EQ(design.nets.front().pins.size(), kPins);
  EXPECT_EQ(design.nets.front().pins.back(), pinA(kPins));
}

Wiring wiringOf(const std::string& clauses) {
  return designOf(section("NONDEFAULTRULES", {"wide + LAYER m1 WIDTH 300 + LAYER m2 WIDTH 400",
                                              "mid + LAYER m1 WIDTH 200"}) +
                  section("NETS", {"n " + clauses}))
      .nets.front()
      .wiring;
}

Wiring specialWiringOf(const std::string& clauses) {
  return designOf(section("SPECIALNETS", {"n " + clauses})).nets.front().specialWiring;
}

TEST(DefWiring, APathRunsThroughSeveralVias) {
  const Wiring wiring = wiringOf(
      "+ FIXED m1 ( 0 0 ) ( 500 * ) via12 MASK 2 ( * 900 ) MASK 031 via23 E ( 0 * ) via23 via12 "
      "( -400 * )");
  EXPECT_THAT(
      wireBoxes(wiring),
      ElementsAre(LayerBox{kM1, {-50, -50, 550, 50}}, LayerBox{kM2, {450, -50, 550, 950}},
                  LayerBox{kM3, {-100, 800, 600, 1000}}, LayerBox{kM1, {-450, 850, 50, 950}}));
  ASSERT_EQ(wiring.vias.size(), 4);
  EXPECT_EQ(wiring.vias[1].at, (Point{500, 900}));
  EXPECT_EQ(wiring.vias[1].orientation, Orientation::kE);
}

TEST(DefWiring, EveryStatusCountsWithItsExtensions) {
  EXPECT_THAT(wireBoxes(wiringOf("+ COVER m1 ( 500 0 0 ) ( 0 0 70 ) NEW m2 ( 0 0 ) ( * * ) "
                                 "+ NOSHIELD m1 ( 0 0 ) ( 0 9 )")),
              ElementsAre(LayerBox{kM1, {-70, -50, 500, 50}}, LayerBox{kM2, {-50, -50, 50, 50}},
                          LayerBox{kM1, {-50, -50, 50, 59}}));
}

TEST(DefWiring, VirtualJumpsAndAPatchStaysAtItsPoint) {
  const Wiring wiring =
      wiringOf("+ ROUTED m1 ( 0 0 ) VIRTUAL ( 700 100 ) RECT ( -30 0 10 20 ) ( 900 * )");
  EXPECT_THAT(wireBoxes(wiring), ElementsAre(LayerBox{kM1, {650, 50, 950, 150}}));
  EXPECT_THAT(wiring.patches, ElementsAre(LayerBox{kM1, {670, 100, 710, 120}}));
}

TEST(DefWiring, ARuleNamedLastAppliesButForTapers) {
  const Wiring wiring = wiringOf(
      "+ ROUTED m1 ( 0 0 ) ( 9 0 ) NEW m1 TAPER ( 0 0 ) ( 9 0 ) via12 ( 9 9 ) "
      "NEW m1 TAPERRULE mid ( 0 0 ) ( 9 0 ) + NONDEFAULTRULE wide");
  std::vector<Coord> widths;
  for (const Wire& wire : wiring.wires) {
    widths.push_back(wire.width);
    EXPECT_EQ(wire.toExtension, wire.width / 2);
  }
  EXPECT_THAT(widths, ElementsAre(300, 100, 400, 200));
}

TEST(DefWiring, ASpecialWireEndsFlushAndFillsItsCorners) {
  EXPECT_THAT(
      wireBoxes(specialWiringOf("+ ROUTED m1 200 + SHAPE RING ( 0 0 ) ( 1000 * ) ( * 900 ) "
                                "NEW m2 40 ( 5 5 ) ( * * ) via12 NEW m2 0 ( 0 0 ) ( 9 0 ) "
                                "+ SHIELD clk m3 100 ( 0 0 30 ) ( 500 0 )")),
      ElementsAre(LayerBox{kM1, {0, -100, 1100, 100}}, LayerBox{kM1, {900, -100, 1100, 900}},
                  LayerBox{kM3, {-30, -50, 500, 50}}));
}

TEST(DefWiring, SpecialNetsHaveFiguresAndViaArrays) {
  const Wiring wiring = specialWiringOf(
      "+ FIXED + SHAPE STRIPE + MASK 1 + RECT m2 ( 0 0 ) ( 10 10 ) "
      "+ POLYGON m3 ( 0 0 ) ( 20 0 ) ( 20 10 ) ( 10 10 ) ( 10 20 ) ( 0 20 ) "
      "+ VIA via23 FS ( 1 1 ) ( 2 * ) + ROUTED m1 0 ( 100 100 ) via12 DO 3 BY 2 STEP 200 300 "
      "+ VOLTAGE 1800");
  EXPECT_EQ(areaOf(wiring.patches), 100 + 300);
  ASSERT_EQ(wiring.vias.size(), 2 + 6);
  EXPECT_EQ(wiring.vias[1].at, (Point{2, 1}));
  EXPECT_EQ(wiring.vias[1].orientation, Orientation::kFS);
  EXPECT_EQ(wiring.vias.back().at, (Point{500, 400}));
}

TEST(DefWiring, AllItsMetalLiesWithinTheCoordinateLimit) {
  for (const char* path : {"m1 200 ( 0 536870900 ) ( 9 * )", "m1 0 ( 536870900 0 ) via12"}) {
    EXPECT_THAT(refusalOf([&] { specialWiringOf(std::string("+ ROUTED ") + path); }),
                HasSubstr("past the limit"));
  }
}

TEST(DefWiring, ArraysCannotAskForUnboundedMemory) {
  const std::string bigVia = section(
      "VIAS", {"big + VIARULE r + CUTSIZE 1 1 + LAYERS m1 v1 m2 + CUTSPACING 1 1 + ROWCOL 10 10"});
  EXPECT_THAT(refusalOfDef(bigVia + section("SPECIALNETS", {"n + ROUTED m1 0 ( 0 0 ) big "
                                                            "DO 1000 BY 1000 STEP 1 1"})),
              HasSubstr("limit of 50000000 items"));
}

}  // namespace
}  // namespace mikami::samples
