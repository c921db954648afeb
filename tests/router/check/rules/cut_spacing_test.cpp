#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

constexpr Box kCut{0, 0, 100, 100};

TEST(CutSpacing, EdgeToEdgeAlsoWithinOneNet) {
  const Sketch s = Sketch(kV1, {"SPACING 0.15"}).with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kA, kV1, moved(kCut, {249, 0})).markers(),
            only(kCutSpacing, {100, 0, 249, 100}));
  EXPECT_EQ(s.with(kB, kV1, moved(kCut, {250, 0})).markers(), none());
}

TEST(CutSpacing, CutsOfOneNetMayNotOverlapOrRepeat) {
  const Sketch s = Sketch(kV1, {"SPACING 0.15"}).with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kA, kV1, kCut).markers(), only(kCutShort, kCut));
  EXPECT_EQ(Sketch(s).fixed(kA, kV1, kCut).markers(), none());
  EXPECT_EQ(s.with(kA, kV1, moved(kCut, {10, 0})).markers(), only(kCutSpacing, {10, 0, 100, 100}));
}

TEST(CutSpacing, CentreToCentre) {
  const Sketch s = Sketch(kV1, {"SPACING 0.5 CENTERTOCENTER"}).with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kB, kV1, moved(kCut, {300, 399})).markers(),
            only(kCutSpacing, {100, 100, 300, 399}));
  EXPECT_EQ(s.with(kB, kV1, moved(kCut, {300, 400})).markers(), none());
}

constexpr std::string_view kClasses =
    R"(PROPERTY LEF58_CUTCLASS "CUTCLASS ONE WIDTH 0.1 ; CUTCLASS BAR WIDTH 0.1 LENGTH 0.3 ;")";

TEST(CutClass, EveryCutNeedsOne) {
  const Sketch s(kV1, {kClasses});
  EXPECT_EQ(s.with(kA, kV1, {0, 0, 100, 200}).markers(), only(kCutClass, {0, 0, 100, 200}));
  EXPECT_EQ(s.with(kA, kV1, {0, 0, 100, 300}).markers(), none());
}

TEST(CutSpacing, TableByClassAndByFacing) {
  const Sketch s = Sketch(kV1, {kClasses, R"(PROPERTY LEF58_SPACINGTABLE "SPACINGTABLE DEFAULT 0.15
      CUTCLASS ONE BAR  ONE - - 0.2 0.3  BAR 0.2 0.3 - - ;")"})
                       .with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kB, kV1, {249, 0, 349, 100}).markers(), only(kCutSpacing, {100, 0, 249, 100}));
  EXPECT_EQ(s.with(kB, kV1, {250, 0, 350, 100}).markers(), none());
  EXPECT_EQ(s.with(kB, kV1, {399, 99, 499, 399}).markers(), only(kCutSpacing, {100, 99, 399, 100}));
  EXPECT_EQ(s.with(kB, kV1, {300, 100, 400, 400}).markers(), none());
}

TEST(AdjacentCuts, ACrowdedCutNeedsMoreRoom) {
  Sketch s(kV1, {"SPACING 0.1", "SPACING 0.2 ADJACENTCUTS 2 WITHIN 0.3"});
  const Box close = moved(kCut, {299, 0});
  const Box third = moved(kCut, {-399, 0});
  const Sketch routed = s.with(kA, kV1, kCut).with(kB, kV1, close);
  EXPECT_EQ(routed.with(kC, kV1, third).markers(), only(kCutSpacing, {100, 0, 299, 100}));
  EXPECT_EQ(routed.with(kC, kV1, moved(third, {-1, 0})).markers(), none());
  s.fixed(kA, kV1, kCut).fixed(kA, kV1, close);
  EXPECT_EQ(s.with(kC, kV1, third).markers(), only(kCutSpacing, {-299, 0, 0, 100}));
}

TEST(CutArrays, OnlyAFullArrayNeedsTheArraySpacing) {
  Sketch s(kV1, {"SPACING 0.1", "ARRAYSPACING CUTSPACING 0.2 ARRAYCUTS 2 SPACING 0.2"});
  s.routed(kA, kV1, kCut).routed(kA, kV1, moved(kCut, {299, 0}));
  s.routed(kA, kV1, moved(kCut, {0, 300}));
  EXPECT_EQ(s.with(kA, kV1, moved(kCut, {299, 300})).markers(),
            (Markers{{kCutSpacing, {100, 0, 299, 100}}, {kCutSpacing, {100, 300, 299, 400}}}));
  EXPECT_EQ(s.with(kA, kV1, moved(kCut, {300, 300})).markers(), none());
}

}  // namespace
}  // namespace mikami::sketch
