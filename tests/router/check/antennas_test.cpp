#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr int32_t kGate = 0;
constexpr int32_t kDiffusion = 1;

/// Net `a` joins a gate of 0.1 square microns at the origin to a diffusion of 0.5 at `length`.
Sketch gateAndDriver(Sketch s, Coord length) {
  Macro macro;
  macro.size = {100, 100};
  macro.pins.resize(2);
  macro.pins[kGate].gateArea = 0.1;
  macro.pins[kDiffusion].diffusionArea = 0.5;
  macro.pins[kGate].shapes = {{kM1, {0, 0, 100, 100}}};
  macro.pins[kDiffusion].shapes = {{kM1, {length - 100, 500, length, 600}}};
  const InstanceId cell = s.design.instances.add({"u", s.design.tech.macros.add(macro), {0, 0}});
  s.design.nets[kA].pins = {{cell, kGate}, {cell, kDiffusion}};
  return s;
}

/// Joins two places on M1 by a piece of M2.
void hop(Sketch& s, Point from, Point to) {
  const Box cut{0, 0, 100, 100};
  s.routed(kA, kV1, moved(cut, from)).routed(kA, kV1, moved(cut, to));
  s.routed(kA, kM2, hull(moved(cut, from), moved(cut, to)));
}

/// A wire on M1 from the gate, which reaches the diffusion only through M2.
Sketch longWire(const Sketch& rules, Coord length) {
  Sketch s = gateAndDriver(rules, length).routed(kA, kM1, {0, 0, length, 100});
  hop(s, {length - 100, 0}, {length - 100, 500});
  return s;
}

auto isAntenna(LayerId layer, double ratio, double limit) {
  constexpr double kRounding = 1e-9;
  return testing::FieldsAre(kA, PinRef{InstanceId{0}, kGate}, layer, DoubleNear(ratio, kRounding),
                            DoubleNear(limit, kRounding));
}

TEST(Antennas, ALongWireOnAGateIsReportedAndLeavesTheVerdictClean) {
  const Sketch rules(kM1, {"ANTENNAMODEL OXIDE1", "ANTENNAAREARATIO 50"});
  const Verdict verdict = longWire(rules, 51'000).verdict();
  EXPECT_THAT(verdict.antennas, ElementsAre(isAntenna(kM1, 51, 50)));
  EXPECT_TRUE(verdict.isClean());
  EXPECT_THAT(verdict.uncheckedRules, IsEmpty());
  EXPECT_THAT(longWire(rules, 49'990).verdict().antennas, IsEmpty());
}

TEST(Antennas, AHopNearTheGateRemovesIt) {
  Sketch s = gateAndDriver(Sketch(kM1, {"ANTENNAAREARATIO 50"}), 60'000);
  s.routed(kA, kM1, {1000, 0, 60'000, 100});
  hop(s, {0, 0}, {1000, 0});
  hop(s, {59'900, 0}, {59'900, 500});
  EXPECT_TRUE(s.verdict().isClean());
  EXPECT_THAT(s.verdict().antennas, IsEmpty());
}

TEST(Antennas, DiffusionRaisesTheLimitOnSideWalls) {
  const Sketch rules(kM1,
                     {"THICKNESS 0.5", "ANTENNADIFFSIDEAREARATIO PWL ( ( 0 100 ) ( 1 300 ) )"});
  EXPECT_THAT(longWire(rules, 19'900).verdict().antennas, ElementsAre(isAntenna(kM1, 200, 100)));
  const Sketch joined = longWire(rules, 19'900).with(kA, kM1, {19'800, 0, 19'900, 600});
  EXPECT_THAT(joined.verdict().antennas, ElementsAre(isAntenna(kM1, 205, 200)));
}

TEST(Antennas, CumulativeRatiosAddUpTheLayers) {
  const Sketch rules(kM2, {"ANTENNACUMDIFFAREARATIO 30.5"});
  EXPECT_THAT(longWire(rules, 30'000).verdict().antennas, ElementsAre(isAntenna(kM2, 30.6, 30.5)));
  EXPECT_THAT(longWire(rules, 29'800).verdict().antennas, IsEmpty());
}

TEST(Antennas, OtherOxidesAreNamedAsNotChecked) {
  const Verdict verdict =
      longWire(Sketch(kM1, {"ANTENNAMODEL OXIDE2", "ANTENNAAREARATIO 1"}), 9000).verdict();
  EXPECT_THAT(verdict.antennas, IsEmpty());
  EXPECT_THAT(verdict.uncheckedRules, ElementsAre("ANTENNAMODEL", "ANTENNAAREARATIO"));
}

}  // namespace
}  // namespace mikami::sketch
