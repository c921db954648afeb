#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

constexpr Box kCut{0, 0, 100, 100};

Sketch via(Sketch s, const Box& below, const Box& above) {
  return s.routed(kA, kM1, below).routed(kA, kV1, kCut).routed(kA, kM2, above);
}

TEST(Enclosure, EitherWayRoundOnEachLayer) {
  const Sketch s(kV1, {"ENCLOSURE BELOW 0 0.05", "ENCLOSURE ABOVE 0.01 0.02"});
  const Box above = grown(kCut, 20, 10);
  EXPECT_EQ(via(s, grown(kCut, 50, 0), above).markers(), none());
  EXPECT_EQ(via(s, grown(kCut, 0, 50), above).markers(), none());
  EXPECT_EQ(via(s, {-50, 0, 149, 100}, above).markers(), only(kEnclosure, kCut));
  EXPECT_EQ(via(s, grown(kCut, 50), grown(kCut, 19)).markers(), only(kEnclosure, kCut));
  EXPECT_EQ(via(s, kCut, above).fixed(kA, kM1, grown(kCut, 50)).markers(), none());
}

TEST(Enclosure, AlternativesAndARuleForWideMetal) {
  const Sketch s(kV1, {"ENCLOSURE BELOW 0 0.05", "ENCLOSURE BELOW 0.02 0.02",
                       "ENCLOSURE BELOW 0.06 0.06 WIDTH 0.5"});
  EXPECT_EQ(via(s, grown(kCut, 20), kCut).markers(), none());
  EXPECT_EQ(via(s, {-59, -900, 440, 900}, kCut).markers(), none());
  EXPECT_EQ(via(s, {-59, -900, 441, 900}, kCut).markers(), only(kEnclosure, kCut));
}

TEST(Enclosure, EndAndSideOfAClass) {
  Sketch s(kV1, {R"(PROPERTY LEF58_CUTCLASS "CUTCLASS BAR WIDTH 0.1 LENGTH 0.3 ;")",
                 R"(PROPERTY LEF58_ENCLOSURE "ENCLOSURE CUTCLASS BAR ABOVE END 0.05 SIDE 0 ;")"});
  const Box bar{0, 0, 100, 300};
  s.routed(kA, kV1, bar);
  EXPECT_EQ(s.with(kA, kM2, grown(bar, 0, 50)).markers(), none());
  EXPECT_EQ(s.with(kA, kM2, grown(bar, 50, 0)).markers(), only(kEnclosure, bar));
}

TEST(Enclosure, AtALineEnd) {
  const Sketch s(kV1, {R"(PROPERTY LEF58_EOLENCLOSURE "EOLENCLOSURE 0.12 BELOW 0.06 ;")"});
  EXPECT_EQ(via(s, {-900, 0, 159, 119}, kCut).markers(), only(kEnclosure, kCut));
  EXPECT_EQ(via(s, {-900, 0, 160, 119}, kCut).markers(), none());
  EXPECT_EQ(via(s, {-900, 0, 100, 120}, kCut).markers(), none());
}

TEST(MinimumCut, WideMetalNeedsSeveralCuts) {
  const Sketch s(kM1, {"MINIMUMCUT 2 WIDTH 0.5"});
  const Box wire{0, 0, 100, 900};
  const Sketch wide = via(s, {0, 0, 501, 900}, wire);
  EXPECT_EQ(wide.markers(), only(kMinimumCut, kCut));
  EXPECT_EQ(wide.with(kA, kV1, moved(kCut, {0, 700})).markers(), none());
  EXPECT_EQ(via(s, {0, 0, 500, 900}, wire).markers(), none());
  EXPECT_EQ(Sketch(s).fixed(kA, kV1, kCut).routed(kA, kM1, {0, 0, 501, 900}).markers(),
            only(kMinimumCut, kCut));
}

TEST(MinimumCut, WithinADistanceAndFromOneSide) {
  const Box wide{0, 0, 900, 900};
  const Sketch s = via(Sketch(kM2, {"MINIMUMCUT 2 WIDTH 0.5 WITHIN 0.2 FROMBELOW"}), wide, wide);
  EXPECT_EQ(s.with(kA, kV1, {299, 0, 399, 100}).markers(), none());
  EXPECT_EQ(s.with(kA, kV1, {300, 0, 400, 100}).markers(),
            (Markers{{kMinimumCut, kCut}, {kMinimumCut, {300, 0, 400, 100}}}));
  EXPECT_EQ(via(Sketch(kM2, {"MINIMUMCUT 2 WIDTH 0.5 FROMABOVE"}), wide, wide).markers(), none());
}

}  // namespace
}  // namespace mikami::sketch
