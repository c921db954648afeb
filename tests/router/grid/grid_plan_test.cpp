#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/support/random_grid.hpp"

namespace mikami {
namespace {

constexpr Box kDie{-3000, -500, 6000, 8000};

/// Clusters and long gaps, which a table of equal stretches serves worst.
std::vector<Coord> unevenCoordinates(Random& random) {
  std::vector<Coord> values{random.between(-5000, 100)};
  for (int more = random.between(0, 70); more > 0; --more) {
    values.push_back(values.back() + random.between(1, oneIn(random, 8) ? 2000 : 20));
  }
  return values;
}

TEST(Axis, LooksUpWhatABinarySearchFinds) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const std::vector<Coord> at = unevenCoordinates(random);
    const GridPlan plan({{.layer = {}, .xs = at, .ys = {0}}});
    const Axis& axis = plan.layers()[0].x;
    for (Coord value = at.front() - 3; value <= at.back() + 3; ++value) {
      const auto first = std::ranges::lower_bound(at, value) - at.begin();
      ASSERT_EQ(axis.firstFrom(value), first) << "seed " << seed << " at " << value;

      const Coord high = value + random.between(-5, 300);
      const auto isWithin = [&](Coord x) { return value <= x && x <= high; };
      ASSERT_EQ(axis.within(value, high).first, first);
      ASSERT_EQ(axis.within(value, high).size(), std::ranges::count_if(at, isWithin));

      const auto distance = [&](Coord x) { return std::abs(x - value); };
      ASSERT_EQ(axis.nearest(value), std::ranges::min_element(at, {}, distance) - at.begin());
    }
  }
}

void expectLinked(const Axis& lower, const Axis& upper) {
  const auto find = [](const Axis& axis, Coord value) {
    const auto index = std::find(axis.at, axis.at + axis.count, value) - axis.at;
    return index < axis.count ? index : -1;
  };
  for (int i = 0; i < lower.count; ++i) EXPECT_EQ(lower.above[i], find(upper, lower.at[i]));
  for (int i = 0; i < upper.count; ++i) EXPECT_EQ(upper.below[i], find(lower, upper.at[i]));
}

TEST(GridPlan, LinksEqualCoordinatesOfNeighbouringLayersAlsoInACopy) {
  Random random(1);
  const GridPlan plan(randomLayers(random, 5, kDie));
  const std::vector<int32_t> copy(plan.tables().begin(), plan.tables().end());
  const std::vector<GridLayer> layers = plan.layersOver(copy.data());
  EXPECT_EQ(layers[0].x.at, copy.data());
  for (size_t l = 0; l + 1 < layers.size(); ++l) {
    expectLinked(layers[l].x, layers[l + 1].x);
    expectLinked(layers[l].y, layers[l + 1].y);
  }
}

TEST(GridPlan, GivesEveryCellAWordOfItsOwn) {
  Random random(2);
  const GridPlan plan(randomLayers(random, 4, kDie));
  std::set<int64_t> taken;
  for (const GridLayer& layer : plan.layers()) {
    for (int row = 0; row < layer.y.count; ++row) {
      for (int column = 0; column < layer.x.count; ++column) {
        ASSERT_TRUE(taken.insert(layer.cellIndex(column, row)).second);
      }
    }
  }
  EXPECT_EQ(*taken.begin(), 0);
  EXPECT_LT(*taken.rbegin(), plan.cellCount());
}

}  // namespace
}  // namespace mikami
