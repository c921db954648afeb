#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

TEST(MinArea, CountsMergedMetalOnce) {
  const Sketch s = Sketch(kM1, {"AREA 0.05"}).with(kA, kM1, {0, 0, 300, 100});
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 100, 299}).markers(), only(kMinArea, {0, 0, 300, 299}));
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 100, 300}).markers(), none());
  EXPECT_EQ(Sketch(s).fixed(kA, kM1, {0, 0, 100, 150}).markers(), none());
}

TEST(MinWidth, ThinWire) {
  EXPECT_EQ(Sketch().with(kA, kM1, {0, 0, 500, 99}).markers(), only(kMinWidth, {0, 0, 500, 99}));
  EXPECT_EQ(Sketch(kM1, {"MINWIDTH 0.099"}).with(kA, kM1, {0, 0, 500, 99}).markers(), none());
  EXPECT_EQ(Sketch().with(kA, kM1, {0, 0, 500, 60}).with(kA, kM1, {0, 60, 500, 100}).markers(),
            none());
}

TEST(MinWidth, TooSmallOverlapWithAPin) {
  const Sketch s = Sketch().fixed(kA, kM1, {0, 0, 500, 500});
  EXPECT_EQ(s.with(kA, kM1, {440, 421, 900, 521}).markers(), only(kMinWidth, {440, 421, 500, 500}));
  EXPECT_EQ(s.with(kA, kM1, {440, 420, 900, 520}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {500, 450, 900, 550}).markers(), only(kMinWidth, {500, 450, 500, 500}));
  EXPECT_EQ(s.with(kA, kM1, {500, 500, 900, 600}).markers(), only(kMinWidth, {500, 500, 500, 500}));
}

TEST(MinWidth, ThinPinIsNotCounted) {
  const Sketch s = Sketch().fixed(kA, kM1, {0, 0, 500, 60});
  EXPECT_EQ(s.with(kA, kM1, {400, -20, 900, 80}).markers(), none());
}

TEST(ManufacturingGrid, OnlySidesThatShow) {
  Sketch s;
  s.design.tech.manufacturingGrid = 5;
  s.routed(kA, kM1, {0, 0, 500, 100});
  EXPECT_EQ(s.with(kA, kM1, {400, 0, 903, 100}).markers(), only(kOffGrid, {400, 0, 903, 100}));
  EXPECT_EQ(s.with(kA, kM1, {403, 0, 900, 100}).markers(), none());
}

TEST(Die, MetalOutsideUnlessOnItsOwnPin) {
  Sketch s;
  s.design.die = {0, 0, 2000, 2000};
  s.design.dieCutouts = {{1000, 1000, 2000, 2000}};
  EXPECT_EQ(s.with(kA, kM1, {-1, 0, 500, 100}).markers(), only(kOutsideDie, {-1, 0, 0, 100}));
  EXPECT_EQ(s.with(kA, kM1, {0, 1200, 1010, 1300}).markers(),
            only(kOutsideDie, {1000, 1200, 1010, 1300}));
  EXPECT_EQ(s.with(kA, kM1, {0, 900, 2000, 1000}).markers(), none());
  EXPECT_EQ(s.fixed(kA, kM1, {-100, 0, 100, 100}).with(kA, kM1, {-50, 0, 500, 100}).markers(),
            none());
}

}  // namespace
}  // namespace mikami::sketch
