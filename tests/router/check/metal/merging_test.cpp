#include <gmock/gmock.h>

#include <boost/polygon/polygon.hpp>
#include <random>

#include "router/check/metal/box_index.hpp"
#include "router/check/metal/polygon_merger.hpp"

namespace mikami {
namespace {

namespace bp = boost::polygon;

Box randomBox(std::mt19937& random, Coord field, Coord longest) {
  const auto upTo = [&](Coord limit) { return static_cast<Coord>(random() % limit); };
  const Point low{upTo(field) - field / 2, upTo(field) - field / 2};
  return boxOf(low, low + Point{1 + upTo(longest), 1 + upTo(longest)});
}

TEST(BoxIndex, FindsEachTouchingBoxOnce) {
  std::mt19937 random(1);
  for (const Coord field : {300, 30'000, kMaxCoord}) {
    std::vector<Box> boxes(2000);
    for (Box& box : boxes) box = randomBox(random, field, random() % 50 == 0 ? field / 2 : 40);
    BoxIndex index;
    index.build(boxes, std::identity{});
    for (int query = 0; query < 200; ++query) {
      const Box window = randomBox(random, field, query % 2 == 0 ? field / 2 : 40);
      std::vector<int32_t> expected;
      for (int32_t i = 0; i < std::ssize(boxes); ++i) {
        if (touches(boxes[i], window)) expected.push_back(i);
      }
      std::vector<int32_t> found;
      index.forEachTouching(window, [&](int32_t i) { found.push_back(i); });
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(BoxIndex, FindsBoxesInOneOrderOnAnyNumberOfThreads) {
  std::mt19937 random(3);
  std::vector<Box> boxes(50'000);
  for (Box& box : boxes) box = randomBox(random, 3000, 40);
  const auto foundOn = [&boxes](int threads) {
    const int before = omp_get_max_threads();
    omp_set_num_threads(threads);
    BoxIndex index;
    index.build(boxes, std::identity{});
    omp_set_num_threads(before);
    std::vector<int32_t> found;
    index.forEachTouching(grown(Box{}, 3000), [&](int32_t i) { found.push_back(i); });
    return found;
  };
  EXPECT_EQ(foundOn(1).size(), boxes.size());
  EXPECT_EQ(foundOn(4), foundOn(1));
}

TEST(TouchingPairs, FindsEachPairOnceInSetsOfAnySize) {
  std::mt19937 random(4);
  TouchingPairs pairs;
  for (const int count : {3000, 0, 1, 4, 5, 16, 17, 32, 33, 100, 192, 193, 1025}) {
    std::vector<Box> boxes(count);
    for (Box& box : boxes) box = randomBox(random, 20 + count / 4, 12);
    // Some sets have long boxes, or many at one place, which no cut parts.
    for (int i = 0; i < count / 4 && count > 1000; ++i)
      boxes[3 * i] = count % 2 == 0 ? randomBox(random, count / 4, count / 8) : boxes.front();
    if (count > 1) boxes[count / 2] = grown(Box{}, kMaxCoord);
    std::vector<TouchingPairs::Pair> expected;
    for (int32_t i = 0; i < count; ++i) {
      for (int32_t j = i + 1; j < count; ++j) {
        if (touches(boxes[i], boxes[j])) expected.emplace_back(i, j);
      }
    }
    const auto among = pairs.among(boxes, std::identity{});
    std::vector found(among.begin(), among.end());
    std::ranges::sort(found);
    EXPECT_EQ(found, expected) << count;
  }
}

bool isCovered(const bp::polygon_90_set_data<Coord>& metal, const Box& b) {
  bp::polygon_90_set_data<Coord> rest;
  rest.insert(bp::rectangle_data<Coord>(b.xlo, b.ylo, b.xhi, b.yhi));
  using bp::operators::operator-=;
  rest -= metal;
  return rest.empty();
}

TEST(PolygonMerger, AgreesWithBoostPolygon) {
  std::mt19937 random(2);
  PolygonMerger merger;
  for (int round = 0; round < 500; ++round) {
    std::vector<Plate> parts(2 + round % 14);
    bp::polygon_90_set_data<Coord> metal;
    for (Plate& part : parts) {
      const Box& b = part.box = randomBox(random, 14, 8);
      metal.insert(bp::rectangle_data<Coord>(b.xlo, b.ylo, b.xhi, b.yhi));
    }
    std::vector<Box> found;
    int64_t area = 0;
    merger.forEachPolygon(parts, [&](const Polygon& polygon) {
      area += polygon.area;
      for (const Plate& plate : polygon.plates) found.push_back(plate.box);
    });
    ASSERT_EQ(area, bp::area(metal));

    std::vector<bp::rectangle_data<Coord>> largest;
    bp::get_max_rectangles(largest, metal);
    for (const auto& r : largest) {
      const Box expected{bp::xl(r), bp::yl(r), bp::xh(r), bp::yh(r)};
      ASSERT_TRUE(std::ranges::any_of(found, [&](const Box& b) { return contains(b, expected); }));
    }
    for (const Box& box : found) {
      ASSERT_TRUE(isCovered(metal, box));
      ASSERT_EQ(std::ranges::count_if(found, [&](const Box& b) { return contains(b, box); }), 1);
    }
  }
}

}  // namespace
}  // namespace mikami
