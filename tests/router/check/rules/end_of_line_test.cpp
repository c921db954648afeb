#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

constexpr Box kLine{0, 0, 1000, 100};

TEST(EndOfLine, KeepsAWindowAheadFree) {
  const Sketch s = Sketch(kM1, {"SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03"}).with(kA, kM1, kLine);
  EXPECT_EQ(s.with(kB, kM1, {1199, 129, 1500, 900}).markers(),
            only(kEndOfLine, {1000, 100, 1199, 129}));
  EXPECT_EQ(s.with(kB, kM1, {1200, 129, 1500, 900}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {1199, 130, 1500, 900}).markers(), none());
}

TEST(EndOfLine, AppliesOnEverySideAndToFixedEnds) {
  for (const Orientation turn : {Orientation::kW, Orientation::kS, Orientation::kE}) {
    Sketch s(kM1, {"SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03"});
    s.fixed(kA, kM1, oriented(kLine, turn))
        .routed(kB, kM1, oriented({1150, -500, 1500, 500}, turn));
    EXPECT_EQ(s.markers(), only(kEndOfLine, oriented({1000, 0, 1150, 100}, turn)));
  }
}

TEST(EndOfLine, WideEndsAndBendsAreNoLineEnds) {
  Sketch s(kM1, {"SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03"});
  s.routed(kB, kM1, {1150, -500, 1500, 500});
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 1000, 110}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, kLine).with(kA, kM1, {900, 0, 1000, 900}).markers(), none());
}

TEST(EndOfLine, ParallelEdgesSwitchTheRuleOn) {
  const auto sketch = [](std::string_view rule) {
    return Sketch(kM1, {rule}).routed(kA, kM1, kLine).routed(kB, kM1, {1150, -50, 1500, 150});
  };
  const Markers gap = only(kEndOfLine, {1000, 0, 1150, 100});
  const Box above{0, 219, 951, 500};
  const Sketch one = sketch("SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03 PARALLELEDGE 0.12 WITHIN 0.05");
  EXPECT_EQ(one.with(kC, kM1, above).markers(), gap);
  EXPECT_EQ(one.with(kC, kM1, moved(above, {0, 1})).markers(), none());
  EXPECT_EQ(one.with(kC, kM1, moved(above, {-1, 0})).markers(), none());

  const Sketch two =
      sketch("SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03 PARALLELEDGE 0.12 WITHIN 0.05 TWOEDGES")
          .with(kC, kM1, above);
  EXPECT_EQ(two.markers(), none());
  EXPECT_EQ(two.with(kC, kM1, {0, -400, 1000, -119}).markers(), gap);
}

TEST(EndOfLine, EndToEndHasItsOwnSpacing) {
  const Sketch s =
      Sketch(kM1,
             {R"(PROPERTY LEF58_SPACING "SPACING 0.1 ENDOFLINE 0.11 WITHIN 0.15 ENDTOEND 0.3;")"})
          .with(kA, kM1, kLine);
  EXPECT_EQ(s.with(kB, kM1, {1299, 200, 2000, 300}).markers(),
            only(kEndOfLine, {1000, 100, 1299, 200}));
  EXPECT_EQ(s.with(kB, kM1, {1300, 200, 2000, 300}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {1100, 200, 2000, 310}).markers(), none());
}

TEST(KeepOut, NoMetalAroundALineEnd) {
  const Sketch s =
      Sketch(kM1, {R"(PROPERTY LEF58_EOLKEEPOUT "EOLKEEPOUT 0.11 EXTENSION 0.05 0.12 0.3;")"})
          .with(kA, kM1, kLine);
  EXPECT_EQ(s.with(kB, kM1, {1299, -500, 2000, 500}).markers(),
            only(kKeepOut, {1000, 0, 1299, 100}));
  EXPECT_EQ(s.with(kB, kM1, {1300, -500, 2000, 500}).markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {500, 219, 951, 500}).markers(), only(kKeepOut, {951, 100, 1000, 219}));
  EXPECT_EQ(s.with(kB, kM1, {500, 219, 950, 500}).markers(), none());
}

TEST(KeepOut, CornerOnlyLetsEdgesPass) {
  const Sketch s =
      Sketch(kM1,
             {R"(PROPERTY LEF58_EOLKEEPOUT "EOLKEEPOUT 0.11 EXTENSION 0 0.12 0.3 CORNERONLY;")"})
          .with(kA, kM1, kLine);
  const Sketch passing = s.with(kB, kM1, {500, 200, 2000, 400});
  EXPECT_EQ(passing.markers(), none());
  EXPECT_EQ(s.with(kB, kM1, {1299, 200, 2000, 400}).markers(),
            only(kKeepOut, {1000, 100, 1299, 200}));
  // A branch makes a concave corner.
  EXPECT_EQ(passing.with(kB, kM1, {1250, -900, 1500, 400}).markers(),
            only(kKeepOut, {1000, 100, 1250, 200}));
}

}  // namespace
}  // namespace mikami::sketch
