#include "io/lef/polygons.hpp"

#include <gmock/gmock.h>

#include <array>
#include <random>

namespace mikami::samples {
namespace {

int64_t areaOf(const std::vector<Box>& boxes) {
  int64_t area = 0;
  for (const Box& box : boxes) area += box.area();
  return area;
}

TEST(Polygons, WindingAndNeedlessPointsDoNotMatter) {
  std::vector<Point> ell = {{5, 0},   {30, 0}, {30, 10}, {30, 10}, {10, 10},
                            {10, 40}, {0, 40}, {0, 0},   {5, 0}};
  const auto isTheEll = testing::UnorderedElementsAre(Box{0, 0, 30, 10}, Box{0, 10, 10, 40});
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT(boxesOfPolygon(ell, Staircase::kInside), isTheEll);
    EXPECT_THAT(boxesOfPolygon(ell, Staircase::kOutside), isTheEll);
    EXPECT_EQ(areaOf(boxesAroundPolygon(ell, {0, 0, 30, 40})), 20 * 30);
    std::ranges::reverse(ell);
  }
}

TEST(Polygons, ALineHasNoBoxes) {
  EXPECT_TRUE(
      boxesOfPolygon(std::vector<Point>{{0, 0}, {9, 0}, {4, 0}}, Staircase::kOutside).empty());
}

using Triangle = std::array<Point, 3>;

/// On the same side of all edges, or on one of them.
bool isIn(const Triangle& triangle, Point p) {
  bool isLeft = false;
  bool isRight = false;
  for (size_t i = 0; i < triangle.size(); ++i) {
    const Point edge = triangle[(i + 1) % triangle.size()] - triangle[i];
    const Point to = p - triangle[i];
    isLeft |= edge.x * to.y > edge.y * to.x;
    isRight |= edge.x * to.y < edge.y * to.x;
  }
  return !(isLeft && isRight);
}

bool isIn(const Triangle& triangle, const Box& box) {
  return isIn(triangle, box.low()) && isIn(triangle, box.high()) &&
         isIn(triangle, Point{box.xlo, box.yhi}) && isIn(triangle, Point{box.xhi, box.ylo});
}

TEST(Polygons, StaircasesBracketRandomTriangles) {
  constexpr Coord kSide = 1000;
  std::mt19937 random(1);
  const auto anywhere = [&] {
    return Point{static_cast<Coord>(random() % kSide), static_cast<Coord>(random() % kSide)};
  };
  for (int trial = 0; trial < 300; ++trial) {
    const Triangle triangle = {anywhere(), anywhere(), anywhere()};
    const std::vector<Box> inner = boxesOfPolygon(triangle, Staircase::kInside);
    const std::vector<Box> outer = boxesOfPolygon(triangle, Staircase::kOutside);
    for (const Box& box : inner) ASSERT_TRUE(isIn(triangle, box)) << trial;
    for (int sample = 0; sample < 200; ++sample) {
      const Point p = anywhere();
      const auto covers = [&](const Box& box) { return contains(box, p); };
      ASSERT_TRUE(!isIn(triangle, p) || std::ranges::any_of(outer, covers)) << trial;
    }
    ASSERT_LT(areaOf(outer) - areaOf(inner), kSide * kSide / 10) << trial;
  }
}

}  // namespace
}  // namespace mikami::samples
