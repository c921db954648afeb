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

TEST(CutSpacing, CutsOfOneNetMayCoincideButNotOverlap) {
  const Sketch s = Sketch(kV1, {"SPACING 0.15"}).with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kA, kV1, kCut).markers(), none());
  EXPECT_EQ(s.with(kA, kV1, moved(kCut, {10, 0})).markers(), only(kCutSpacing, {10, 0, 100, 100}));
}

TEST(CutSpacing, CentreToCentre) {
  const Sketch s = Sketch(kV1, {"SPACING 0.5 CENTERTOCENTER"}).with(kA, kV1, kCut);
  EXPECT_EQ(s.with(kB, kV1, moved(kCut, {300, 399})).markers(),
            only(kCutSpacing, {100, 100, 300, 399}));
  EXPECT_EQ(s.with(kB, kV1, moved(kCut, {300, 400})).markers(), none());
}

}  // namespace
}  // namespace mikami::sketch
