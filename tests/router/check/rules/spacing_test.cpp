#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

constexpr Box kWire{0, 0, 1000, 100};

TEST(Short, OverlapAndContactOfTwoNets) {
  const Sketch s = Sketch().with(kA, kM1, kWire);
  EXPECT_EQ(s.with(kB, kM1, {900, 50, 1500, 150}).markers(), only(kShort, {900, 50, 1000, 100}));
  EXPECT_EQ(s.with(kB, kM1, {1000, 100, 1500, 200}).markers(),
            only(kShort, {1000, 100, 1000, 100}));
  EXPECT_EQ(s.with(kB, kM1, {1001, 0, 1500, 100}).markers(), none());
  EXPECT_EQ(s.with(kB, kM2, kWire).markers(), none());
}

TEST(Short, WithABlockageAndOnACutLayer) {
  EXPECT_EQ(Sketch().blockage({kV1, {50, 0, 500, 500}}).routed(kA, kV1, {0, 0, 100, 100}).markers(),
            only(kShort, {50, 0, 100, 100}));
}

TEST(Short, OfFixedShapesAloneIsNotCounted) {
  Sketch s;
  s.fixed(kA, kM1, kWire).fixed(kB, kM1, {0, 0, 100, 500});
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 2000, 100}).markers(), none());
}

TEST(Spacing, SideBySideAndEuclideanAtCorners) {
  const Sketch s = Sketch(kM1, {"SPACING 0.1"}).with(kA, kM1, kWire);
  EXPECT_EQ(s.with(kB, kM1, {500, 199, 1500, 299}).markers(),
            only(kSpacing, {500, 100, 1000, 199}));
  EXPECT_EQ(s.with(kB, kM1, {500, 200, 1500, 300}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {1060, 179, 1500, 300}).markers(),
            only(kSpacing, {1000, 100, 1060, 179}));
  EXPECT_EQ(s.with(kB, kM1, {1060, 180, 1500, 300}).markers(), none());
}

TEST(Spacing, TableMeasuresMergedWidthAndRunLength) {
  Sketch s(kM1, {"SPACINGTABLE PARALLELRUNLENGTH 0 0.5 WIDTH 0 0.1 0.1 WIDTH 0.15 0.1 0.3"});
  s.routed(kA, kM1, kWire).routed(kB, kM1, {0, 399, 1000, 499});
  EXPECT_EQ(s.with(kA, kM1, {0, -51, 501, 49}).markers(), only(kSpacing, {0, 100, 501, 399}));
  EXPECT_EQ(s.with(kA, kM1, {0, -51, 500, 49}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {0, -50, 501, 50}).markers(), none());
}

TEST(Spacing, RangeReachesOutFromWideFixedMetal) {
  Sketch s(kM1, {"SPACING 0.1", "SPACING 0.9 RANGE 1 2"});
  s.routed(kA, kM1, kWire);
  EXPECT_EQ(Sketch(s).fixed(kB, kM1, {0, 999, 3000, 1999}).markers(),
            only(kSpacing, {0, 100, 1000, 999}));
  EXPECT_EQ(Sketch(s).fixed(kB, kM1, {0, 999, 3000, 1998}).markers(), none());
}

TEST(Spacing, NotchWithinOneNetUnlessFilledOrAllowed) {
  Sketch s(kM1, {"SPACING 0.1"});
  s.routed(kA, kM1, kWire).routed(kA, kM1, {0, 0, 100, 300}).routed(kA, kM1, {180, 0, 280, 300});
  EXPECT_EQ(s.markers(), only(kSpacing, {100, 0, 180, 300}));
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 280, 300}).markers(), none());
  EXPECT_EQ(s.rule(kM1, "SPACING 0.08 SAMENET").markers(), none());
}

TEST(Spacing, GapBetweenFixedBanksIsNotCounted) {
  Sketch s(kM1, {"SPACING 0.1"});
  s.fixed(kA, kM1, kWire).fixed(kB, kM1, {-500, 150, 1000, 250});
  EXPECT_EQ(s.with(kA, kM1, {900, 0, 2000, 100}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {-100, 0, 100, 100}).markers(), only(kSpacing, {-100, 100, 1000, 150}));
}

TEST(Spacing, ObstructionsAreNarrowUnlessTheyHaveRulesOfTheirOwn) {
  const Sketch s = Sketch(kM1, {"SPACINGTABLE PARALLELRUNLENGTH 0 WIDTH 0 0.1 WIDTH 0.5 0.4"})
                       .with(kA, kM1, kWire);
  const Box area{0, 300, 2000, 2000};
  const Markers gap = only(kSpacing, {0, 100, 1000, 300});
  EXPECT_EQ(Sketch(s).blockage({kM1, area}).markers(), none());
  EXPECT_EQ(Sketch(s).blockage({kM1, area, 201}).markers(), gap);
  EXPECT_EQ(Sketch(s).blockage({kM1, area, -1, 501}).markers(), gap);
  EXPECT_EQ(Sketch(s).blockage({kM1, {0, 110, 2000, 2000}, 10}).markers(), none());
}

TEST(Spacing, ObstructionsHaveTheirOwnWidthIfTheLefSaysSo) {
  Sketch s = Sketch(kM1, {"SPACINGTABLE PARALLELRUNLENGTH 0 WIDTH 0 0.1 WIDTH 0.5 0.4"})
                 .with(kA, kM1, kWire);
  s.design.tech.obstructionsAreNarrow = false;
  EXPECT_EQ(Sketch(s).blockage({kM1, {0, 300, 2000, 2000}}).markers(),
            only(kSpacing, {0, 100, 1000, 300}));
  EXPECT_EQ(Sketch(s).blockage({kM1, {0, 500, 2000, 2000}}).markers(), none());
  EXPECT_EQ(Sketch(s).blockage({kM1, {0, 300, 2000, 700}}).markers(), none());
}

TEST(CornerSpacing, SquareAroundEachConvexCornerByWidth) {
  const Sketch s = Sketch(kM1, {R"(PROPERTY LEF58_CORNERSPACING
      "CORNERSPACING CONVEXCORNER WIDTH 0 SPACING 0.2 WIDTH 0.5 SPACING 0.4 ;")"})
                       .with(kA, kM1, kWire);
  EXPECT_EQ(s.with(kB, kM1, {1199, -400, 2000, -199}).markers(),
            only(kCornerSpacing, {1000, -199, 1199, 0}));
  EXPECT_EQ(s.with(kB, kM1, {1200, -400, 2000, -10}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {999, 110, 2000, 400}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {-900, 499, -399, 1000}).markers(),
            only(kCornerSpacing, {-399, 100, 0, 499}));
  EXPECT_EQ(s.with(kB, kM1, {-899, 499, -399, 1000}).markers(), none());
}

TEST(CornerSpacing, ExceptAtLineEnds) {
  const Sketch s = Sketch(kM1, {R"(PROPERTY LEF58_CORNERSPACING
      "CORNERSPACING CONVEXCORNER EXCEPTEOL 0.11 WIDTH 0 SPACING 0.2 ;")"})
                       .with(kB, kM1, {1100, 200, 2000, 900});
  EXPECT_EQ(s.with(kA, kM1, {0, -10, 1000, 100}).markers(),
            only(kCornerSpacing, {1000, 100, 1100, 200}));
  EXPECT_EQ(s.with(kA, kM1, {0, -9, 1000, 100}).markers(), none());
}

TEST(WireRuleSpacing, HoldsExceptNearThePins) {
  Sketch s(kM1, {"SPACING 0.1"});
  s.design.tech.layers[kM1].pitch = {200, 200};
  WireRule rule;
  rule.layers.assign(s.design.tech.layers.size(), {100, 300});
  s.design.nets[kA].rule = s.design.tech.wireRules.add(rule);
  s.pin(kA, {{kM1, {0, 0, 100, 100}}}).routed(kA, kM1, {0, 0, 5000, 100});
  EXPECT_EQ(s.with(kB, kM1, {0, 399, 901, 499}).markers(),
            only(kWireRuleSpacing, {0, 100, 901, 399}));
  EXPECT_EQ(s.with(kB, kM1, {0, 400, 901, 500}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {0, 200, 900, 300}).markers(), none());
}

}  // namespace
}  // namespace mikami::sketch
