#include <gtest/gtest.h>

#include "router/search/a_star.hpp"
#include "router/search/lee.hpp"
#include "router/search/line_probes.hpp"
#include "router/search/trace_back.hpp"
#include "tests/router/search/random_window.hpp"

namespace mikami {
namespace {

constexpr int kSeeds = 1500;

/// Each style of probe in turn, with and without a guess.
Strategy strategyFor(int seed) {
  return {.probes = static_cast<ProbeStyle>(seed / 9 % 3),
          .bound = static_cast<FirstBound>(seed / 27 % 2)};
}

/// The cells at the corners of the path, from the target to the source.
std::vector<int> cornersOf(const Window& window) {
  std::vector<int> corners;
  const int last =
      traceBack(window, [&](Place place) { corners.push_back(window.indexOf(place)); });
  EXPECT_EQ(corners.front(), arrivalCell(window.best));
  EXPECT_EQ(corners.back(), last);
  return corners;
}

Move moveTowards(Place from, Place to) {
  if (from.layer != to.layer) return to.layer < from.layer ? Move::kDown : Move::kUp;
  if (from.column != to.column) return to.column < from.column ? Move::kWest : Move::kEast;
  return to.row < from.row ? Move::kSouth : Move::kNorth;
}

/// `kUnreachable` if one corner does not lead straight to the next.
int64_t costOfPath(const Window& window, const std::vector<int>& corners) {
  int64_t cost =
      int64_t{window.endCost(corners.front(), true)} + window.endCost(corners.back(), false);
  bool wasWire = false;
  for (size_t i = corners.size() - 1; i > 0; --i) {
    Place place = window.placeOf(corners[i]);
    const Move move = moveTowards(place, window.placeOf(corners[i - 1]));
    const bool isWire = elementOf(move) != Element::kUp;
    if (window.isPlain()) cost += !isWire ? window.costs.via : wasWire ? window.costs.bend : 0;
    wasWire = isWire;
    while (window.indexOf(place) != corners[i - 1]) {
      const Place from = place;
      if (!window.leads(from, move, place)) return kUnreachable;
      cost += window.isPlain() ? plain::priceOf(window.cells[window.indexOf(place)])
                               : window.step(from, window.indexOf(from), move, place);
      if (cost >= kUnreachable) return kUnreachable;
    }
  }
  return cost;
}

template <class Search>
void expectLeesArrivals(Search search) {
  int withoutPath = 0;
  int overOneMaskWord = 0;
  Lee lee;
  for (int seed = 0; seed < kSeeds; ++seed) {
    RandomWindow random(seed);
    Window& window = random.window();
    const Arrival expected = lee.search(window);
    search(window, strategyFor(seed));
    ASSERT_EQ(window.best, expected) << "seed " << seed;
    withoutPath += expected == kNoArrival ? 1 : 0;
    overOneMaskWord += std::min(window.layers[0].width, window.layers[0].height) > 32 ? 1 : 0;
  }
  EXPECT_GT(withoutPath, kSeeds / 20);
  EXPECT_LT(withoutPath, kSeeds * 2 / 3);
  EXPECT_GT(overOneMaskWord, kSeeds / 20);
}

TEST(LineProbes, FindLeesArrivalOnRandomWindows) {
  expectLeesArrivals([](Window& window, const Strategy& strategy) {
    probeCheapest(SerialTeam{}, window, strategy);
  });
}

TEST(AStar, FindsLeesArrivalOnRandomWindows) {
  AStar search;  // One for all, since it keeps its memory between searches.
  expectLeesArrivals([&search](Window& window, const Strategy&) { search.run(window); });
}

TEST(TraceBack, GivesOnePathOfTheCostFoundAfterEitherSearch) {
  AStar search;
  int withBends = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    RandomWindow probed(seed);
    RandomWindow searched(seed);
    probeCheapest(SerialTeam{}, probed.window(), strategyFor(seed));
    search.run(searched.window());
    ASSERT_EQ(probed.window().best, searched.window().best) << "seed " << seed;
    if (probed.window().best == kNoArrival) continue;
    const std::vector<int> corners = cornersOf(probed.window());
    ASSERT_EQ(cornersOf(searched.window()), corners) << "seed " << seed;
    ASSERT_EQ(costOfPath(probed.window(), corners), arrivalCost(probed.window().best))
        << "seed " << seed;
    withBends += corners.size() > 4 ? 1 : 0;
  }
  EXPECT_GT(withBends, kSeeds / 5);
}

}  // namespace
}  // namespace mikami
