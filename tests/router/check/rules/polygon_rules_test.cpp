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

TEST(MinWidth, PlatesThatBarelyOverlapNeedOneBridge) {
  // The patch makes the outline wide enough, but shares too little with the pin's long arm.
  Sketch s;
  s.fixed(kA, kM1, {-500, 10, 0, 300}).fixed(kA, kM1, {-200, 0, 0, 300});
  s.routed(kA, kM1, {-40, -500, 60, 71});
  EXPECT_EQ(s.with(kA, kM1, {-71, -30, 60, 71}).markers(), only(kMinWidth, {-40, 10, 0, 71}));
  EXPECT_EQ(s.with(kA, kM1, {-80, -30, 60, 71}).markers(), none());
}

TEST(MinSize, SomeRectangleMustFit) {
  const Sketch s(kM1, {"MINSIZE 0.4 0.1 0.2 0.2"});
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 199, 399}).markers(), only(kMinSize, {0, 0, 199, 399}));
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 100, 400}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 200, 200}).markers(), none());
}

TEST(MaxWidth, OfMergedMetal) {
  const Sketch s = Sketch(kM1, {"MAXWIDTH 0.3"}).with(kA, kM1, {0, 0, 900, 200});
  EXPECT_EQ(s.with(kA, kM1, {0, 200, 900, 301}).markers(), only(kMaxWidth, {0, 0, 900, 301}));
  EXPECT_EQ(s.with(kA, kM1, {0, 200, 900, 300}).markers(), none());
}

TEST(WidthTable, ListedWidthsAndAnyAboveTheLast) {
  const Sketch s(kM1, {R"(PROPERTY LEF58_WIDTHTABLE "WIDTHTABLE 0.1 0.2 0.3 ;")"});
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 900, 201}).markers(), only(kWidthTable, {0, 0, 900, 201}));
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 900, 200}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 900, 301}).markers(), none());
}

TEST(RectOnly, NoNewBends) {
  Sketch s(kM1, {R"(PROPERTY LEF58_RECTONLY "RECTONLY ;")"});
  const Box arm{0, 0, 100, 500};
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 500, 100}).with(kA, kM1, arm).markers(),
            only(kRectOnly, {0, 0, 100, 100}));
  s.fixed(kA, kM1, {0, 0, 500, 100}).fixed(kA, kM1, arm);
  EXPECT_EQ(s.with(kA, kM1, {400, 0, 900, 100}).markers(), none());
}

TEST(RightWayOnGridOnly, DefaultWiresKeepToTracksAndDirection) {
  Sketch s(kM1, {R"(PROPERTY LEF58_RIGHTWAYONGRIDONLY "RIGHTWAYONGRIDONLY ;")"});
  s.design.tracks.push_back({kM1, false, 50, 10, 200});
  EXPECT_EQ(s.with(kA, kM1, {0, 200, 900, 300}).markers(), none());
  EXPECT_EQ(s.with(kA, kM1, {0, 201, 900, 301}).markers(), only(kOffTrack, {0, 201, 900, 301}));
  EXPECT_EQ(s.with(kA, kM1, {0, 0, 100, 500}).markers(), only(kWrongWay, {0, 0, 100, 500}));
  EXPECT_EQ(s.fixed(kA, kM1, {0, 201, 100, 301}).with(kA, kM1, {0, 201, 900, 301}).markers(),
            none());
}

TEST(EnclosedArea, SmallHoles) {
  Sketch s(kM1, {"MINENCLOSEDAREA 0.09"});
  s.fixed(kA, kM1, {0, 0, 500, 100})
      .fixed(kA, kM1, {0, 0, 100, 500})
      .fixed(kA, kM1, {400, 0, 500, 500});
  const Box lid{0, 399, 500, 499};
  EXPECT_EQ(s.with(kA, kM1, lid).markers(), only(kMinHole, {100, 100, 400, 399}));
  EXPECT_EQ(s.with(kA, kM1, moved(lid, {0, 1})).markers(), none());
  EXPECT_EQ(s.fixed(kA, kM1, lid).with(kA, kM1, {400, 0, 900, 100}).markers(), none());
}

TEST(MinStep, ShortEdgesByTheirPlace) {
  const auto step = [](std::string_view rule, Coord height) {
    return Sketch(kM1, {rule})
        .routed(kA, kM1, {0, 0, 900, 200})
        .routed(kA, kM1, {0, 0, 300, 200 + height})
        .markers();
  };
  EXPECT_EQ(step("MINSTEP 0.05 STEP", 49), only(kMinStep, {300, 200, 300, 249}));
  EXPECT_EQ(step("MINSTEP 0.05 STEP", 50), none());
  EXPECT_EQ(step("MINSTEP 0.05 STEP LENGTHSUM 0.049", 49), none());
  EXPECT_EQ(step("MINSTEP 0.05 MAXEDGES 1", 49), none());
  EXPECT_EQ(step("MINSTEP 0.05 OUTSIDECORNER", 49), none());

  const auto nickedCorner = [](std::string_view rule) {
    return Sketch(kM1, {rule})
        .routed(kA, kM1, {0, 0, 900, 200})
        .routed(kA, kM1, {0, 0, 880, 220})
        .markers();
  };
  EXPECT_EQ(nickedCorner("MINSTEP 0.05 OUTSIDECORNER"), only(kMinStep, {880, 200, 900, 200}));
  EXPECT_EQ(nickedCorner("MINSTEP 0.05 INSIDECORNER"), none());
  EXPECT_EQ(nickedCorner("MINSTEP 0.05 STEP"), none());
}

}  // namespace
}  // namespace mikami::sketch
