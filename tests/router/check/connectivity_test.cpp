#include "router/check/connectivity.hpp"

#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using enum ViolationKind;

using testing::ElementsAre;

Shape routedShape(LayerId layer, const Box& box) { return {box, layer}; }
Shape pinShape(int32_t pin, const Box& box) {
  return {box, kM1, ShapeKind::kPin, 0, InstanceId{0}, pin};
}

TEST(ConnectedPieces, MetalConductsAcrossAnEdgeButNotACorner) {
  const std::vector shapes = {
      routedShape(kM1, {0, 0, 100, 100}), routedShape(kM1, {200, 100, 300, 200}),
      routedShape(kM1, {100, 0, 200, 100}), routedShape(kM2, {0, 0, 100, 100})};
  EXPECT_THAT(connectedPieces(Sketch().design.tech, shapes), ElementsAre(0, 1, 0, 2));
}

TEST(ConnectedPieces, ACutNeedsArea) {
  const std::vector shapes = {routedShape(kM1, {0, 0, 100, 100}),
                              routedShape(kV1, {99, 0, 200, 100}),
                              routedShape(kM2, {200, 0, 300, 100})};
  EXPECT_THAT(connectedPieces(Sketch().design.tech, shapes), ElementsAre(0, 0, 1));
}

TEST(ConnectedPieces, ShapesOfOnePinAreOnePiece) {
  const std::vector shapes = {pinShape(1, {0, 0, 10, 10}), pinShape(0, {20, 0, 30, 10}),
                              pinShape(1, {40, 0, 50, 10})};
  EXPECT_THAT(connectedPieces(Sketch().design.tech, shapes), ElementsAre(0, 1, 0));
}

TEST(ConnectedPieces, FollowsAStaircaseOfManyShapes) {
  constexpr int kSteps = 200'000;
  std::vector<Shape> shapes;
  for (int i = 0; i < kSteps; ++i) {
    if (i != kSteps / 2)
      shapes.push_back(routedShape(kM1, moved({0, 0, 15, 15}, {10 * i, 10 * i})));
  }
  const std::vector<int32_t> pieces = connectedPieces(Sketch().design.tech, shapes);
  EXPECT_EQ(std::ranges::count(pieces, 0), kSteps / 2);
  EXPECT_EQ(pieces.back(), 1);
}

TEST(Opens, MarksThePinThatIsCutOff) {
  Sketch s;
  s.pin(kA, {{kM2, {900, 900, 1000, 1000}}}).pin(kA, {{kM1, {0, 0, 100, 100}}});
  s.pin(kA, {{kM1, {500, 0, 600, 100}}}).pin(kA, {});
  s.routed(kA, kM1, {0, 0, 1000, 100}).routed(kA, kM2, {900, 0, 1000, 1000});
  EXPECT_EQ(s.markers(), only(kOpen, {900, 900, 1000, 1000}));
  EXPECT_EQ(s.with(kA, kV1, {900, 0, 1000, 100}).markers(), none());
}

TEST(Opens, SpecialWiringConducts) {
  Sketch s;
  s.pin(kA, {{kM1, {0, 0, 100, 100}}}).pin(kA, {{kM1, {900, 0, 1000, 100}}});
  s.fixed(kA, kM1, {0, 500, 1000, 600}).routed(kA, kM1, {0, 0, 100, 600});
  EXPECT_EQ(s.markers(), only(kOpen, {900, 0, 1000, 100}));
  EXPECT_EQ(s.with(kA, kM1, {900, 0, 1000, 600}).markers(), none());
}

TEST(LargeNet, HasItsOpensAndItsShapesJudged) {
  constexpr Coord kPins = 300;
  Sketch s;
  for (Coord x = 0; x < 200 * kPins; x += 200) s.pin(kA, {{kM1, {x, 0, x + 100, 100}}});
  s.design.die = hull(s.design.die, {0, 0, 200 * kPins, 1000});
  s.routed(kA, kM1, {0, 0, 200 * kPins - 300, 100}).routed(kA, kM2, {0, 500, 40, 900});
  const Markers found = markersOf(s.verdict().violations);
  EXPECT_THAT(found,
              testing::UnorderedElementsAre(
                  Marker{ViolationKind::kOpen, {200 * kPins - 200, 0, 200 * kPins - 100, 100}},
                  Marker{ViolationKind::kMinWidth, {0, 500, 40, 900}}));
}

}  // namespace
}  // namespace mikami::sketch
