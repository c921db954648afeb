#include <gtest/gtest.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "router/search/classic_path.hpp"
#include "router/search/classic_probes.hpp"
#include "router/search/lee.hpp"
#include "router/search/serial_mikami.hpp"
#include "router/search/trace_back.hpp"
#include "tests/router/search/random_window.hpp"

namespace mikami {
namespace {

constexpr int kSeeds = 900;
constexpr int kNoPath = INT32_MAX;

bool isEnd(const Window& window, int index, bool isTarget) {
  return (window.cells[index] & (isTarget ? cell::kTargetLine : cell::kSourceLine)) != 0 ||
         std::ranges::any_of(std::span(window.gates, window.gateCount), [&](const Gate& gate) {
           return gate.cell == index && gate.isTarget == isTarget && !gate.isContested;
         });
}

/// By Dijkstra's search, with a vertex for each cell and direction.
int fewestBends(const Window& window) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                        boost::property<boost::edge_weight_t, int>>
      graph(2 * window.cellCount());
  const auto source = boost::add_vertex(graph);
  for (int vertex = 0; vertex < 2 * window.cellCount(); ++vertex) {
    const Place place = window.placeOf(vertex / 2);
    if (place.column >= window.layers[place.layer].width) continue;
    if (isEnd(window, vertex / 2, false)) boost::add_edge(source, vertex, 0, graph);
    boost::add_edge(vertex, vertex ^ 1, 1, graph);
    for (int move = 0; move < kMoveCount; ++move) {
      Place to;
      if (!leadsOpenly(window, window.cells, place, static_cast<Move>(move), to)) continue;
      const int there = 2 * window.indexOf(to);
      if (to.layer != place.layer) {
        for (const int way : {0, 1}) boost::add_edge(vertex, there + way, 1, graph);
      } else if (move / 2 == vertex % 2) {
        boost::add_edge(vertex, there + vertex % 2, 0, graph);
      }
    }
  }
  std::vector<int> bends(boost::num_vertices(graph));
  boost::dijkstra_shortest_paths_no_color_map(graph, source, boost::distance_map(bends.data()));
  int fewest = kNoPath;
  for (int vertex = 0; vertex < 2 * window.cellCount(); ++vertex) {
    if (isEnd(window, vertex / 2, true)) fewest = std::min(fewest, bends[vertex]);
  }
  return fewest;
}

Move moveTowards(Place from, Place to) {
  if (from.layer != to.layer) return to.layer < from.layer ? Move::kDown : Move::kUp;
  if (from.column != to.column) return to.column < from.column ? Move::kWest : Move::kEast;
  return to.row < from.row ? Move::kSouth : Move::kNorth;
}

/// Walks the linked path step by step. `kNoPath` if it is not open, or misses an end.
int bendsOfPath(const Window& window) {
  std::vector<Place> corners;
  const int last = traceBack(window, [&](Place place) { corners.push_back(place); });
  if (!isEnd(window, window.indexOf(corners.front()), true) || !isEnd(window, last, false)) {
    return kNoPath;
  }
  int bends = 0;
  Move heading = Move::kUp;
  Place at = corners.front();
  for (const Place corner : corners) {
    while (window.indexOf(at) != window.indexOf(corner)) {
      const Move move = moveTowards(at, corner);
      if (!leadsOpenly(window, window.cells, at, move, at)) return kNoPath;
      bends += move >= Move::kDown || (heading < Move::kDown && move != heading) ? 1 : 0;
      heading = move;
    }
  }
  return bends;
}

TEST(SerialMikami, FindsAPathOfTheFewestBendsWhereLeeFindsAny) {
  SerialMikami mikami;
  Lee lee;
  int withoutPath = 0;
  int mostBends = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    RandomWindow random(seed);
    Window& window = random.window();
    const int expected = fewestBends(window);
    ASSERT_EQ(lee.findsOpenPath(window), expected != kNoPath) << "seed " << seed;
    mikami.run(window);
    ASSERT_EQ(window.best != kNoArrival, expected != kNoPath) << "seed " << seed;
    if (expected == kNoPath) {
      ++withoutPath;
      continue;
    }
    ClassicPath(window).link();
    ASSERT_EQ(arrivalCost(window.best), expected) << "seed " << seed;
    ASSERT_EQ(bendsOfPath(window), expected) << "seed " << seed;
    mostBends = std::max(mostBends, expected);
  }
  EXPECT_GT(withoutPath, kSeeds / 10);
  EXPECT_LT(withoutPath, kSeeds * 2 / 3);
  EXPECT_GT(mostBends, 16);
}

TEST(ClassicProbes, LeaveTheSerialRoutersMarksInEveryStyle) {
  SerialMikami mikami;
  for (int seed = 0; seed < kSeeds; ++seed) {
    RandomWindow serial(seed);
    RandomWindow probed(seed);
    mikami.run(serial.window());
    probeClassic(SerialTeam{}, probed.window(), {.probes = static_cast<ProbeStyle>(seed / 9 % 3)});
    ASSERT_EQ(probed.window().best, serial.window().best) << "seed " << seed;
    const Label* marks = serial.window().labels;
    ASSERT_TRUE(std::equal(marks, marks + serial.window().cellCount(), probed.window().labels))
        << "seed " << seed;
  }
}

TEST(Mark, TellsACrossingAndItsKindInOneWord) {
  const Mark word = mark::of(mark::kTarget, 70000) | mark::kVertical;
  EXPECT_TRUE(mark::isOf(word, mark::kTarget));
  EXPECT_FALSE(mark::isOf(word, mark::kSource));
  EXPECT_EQ(mark::lineLevel(word, Element::kNorth), 70000);
  EXPECT_EQ(mark::lineLevel(word, Element::kEast), 70001);
  for (const int side : {mark::kSource, mark::kTarget}) EXPECT_FALSE(mark::isOf(mark::kNone, side));
}

}  // namespace
}  // namespace mikami
