#include "router/model/cut_arrays.hpp"

#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

constexpr int kCuts = 40;

/// Net B has a via along a rail, with cuts of 100 by 100 at a pitch of 300.
Sketch withRail() {
  Sketch s(kV1, {"SPACING 0.15"});
  Via via{"rail", ViaOrigin::kDef, false, kM1, kM2, {}};
  for (int i = 0; i < kCuts; ++i) via.shapes.push_back({kV1, {300 * i, 0, 300 * i + 100, 100}});
  s.design.nets[kB].specialWiring.vias.push_back({s.design.tech.vias.add(via), {1000, 1000}});
  return s;
}

Markers cutMarkers(const Sketch& s, std::span<const Shape> fixed) {
  return markersOf(Checker(s.design, fixed).check(s.routing).violations,
                   [](const Violation& v) { return v.layer == kV1; });
}

TEST(CutArrays, AreOneShapeAroundAllCuts) {
  const Sketch s = withRail();
  EXPECT_EQ(flatten(s.design).size(), kCuts);
  const RawVector<Shape> shapes = flattenWithCutArrays(s.design);
  ASSERT_EQ(shapes.size(), 1);
  EXPECT_EQ(shapes[0].box, (Box{1000, 1000, 12800, 1100}));
  EXPECT_EQ(cutsOf(s.design, shapes[0]).size(), kCuts);
}

TEST(CutArrays, GiveTheMarkersOfTheirCuts) {
  int clean = 0;
  int dirty = 0;
  for (Coord x = 4000; x < 4300; x += 50) {
    for (const Coord y : {1050, 1200, 1245, 1250}) {
      const Sketch s = withRail().with(kA, kV1, {x, y, x + 100, y + 100});
      const Markers expected = cutMarkers(s, flatten(s.design));
      EXPECT_EQ(cutMarkers(s, flattenWithCutArrays(s.design)), expected);
      ++(expected.empty() ? clean : dirty);
    }
  }
  // One of the clean ones is too near the array's outline, but lies between two cuts.
  EXPECT_GT(clean, 6);
  EXPECT_GT(dirty, 6);
}

TEST(CutArrays, CountOnceARouteThatIsCheckedAgainComesNear) {
  const Sketch far = withRail().with(kA, kV1, {4000, 9000, 4100, 9100});
  const Sketch near = withRail().with(kA, kV1, {4000, 1200, 4100, 1300});
  Sketch alsoRouted = near;
  alsoRouted.routed(kB, kV1, {20000, 9000, 20100, 9100});
  const RawVector<Shape> fixed = flattenWithCutArrays(far.design);
  ASSERT_FALSE(cutMarkers(near, fixed).empty());
  Checker checker(far.design, fixed);
  for (const Sketch& s : {far, near, alsoRouted, near, far, near}) {
    EXPECT_EQ(markersOf(checker.checkAgain(s.routing).violations,
                        [](const Violation& v) { return v.layer == kV1; }),
              cutMarkers(s, fixed));
  }
}

}  // namespace
}  // namespace mikami::sketch
