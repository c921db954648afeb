#include "router/search/lee.hpp"

#include <gtest/gtest.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <map>
#include <tuple>

#include "tests/router/search/random_window.hpp"

namespace mikami {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, int64_t>>;

void join(Graph& graph, int a, int b, Cost cost) {
  if (cost >= kUnreachable) return;
  boost::add_edge(a, b, cost, graph);
  boost::add_edge(b, a, cost, graph);
}

/// Joins the cells by their coordinates, without the window's own steps and via tables.
Graph graphOf(const Window& window) {
  Graph graph(window.cellCount());
  const CostModel& costs = window.costs;
  const Cell* cells = window.cells;
  std::map<std::tuple<int, Coord, Coord>, int> cellAt;
  for (int l = 0; l < window.layerCount; ++l) {
    const WindowLayer& layer = window.layers[l];
    for (int row = 0; row < layer.height; ++row) {
      for (int column = 0; column < layer.width; ++column) {
        const int index = window.indexOf({l, column, row});
        const Coord x = layer.xs[column];
        const Coord y = layer.ys[row];
        cellAt[{l, x, y}] = index;
        if (column + 1 < layer.width && layer.eastRate > 0) {
          join(graph, index, index + 1,
               costs.wire(cells[index], Element::kEast, x, layer.xs[column + 1], layer.eastRate));
        }
        if (row + 1 < layer.height && layer.northRate > 0) {
          join(graph, index, index + layer.stride,
               costs.wire(cells[index], Element::kNorth, y, layer.ys[row + 1], layer.northRate));
        }
        if (const auto below = cellAt.find({l - 1, x, y}); below != cellAt.end()) {
          join(graph, index, below->second, costs.viaBetween(cells[below->second], cells[index]));
        }
      }
    }
  }
  return graph;
}

/// The lines and gates of the source or of the target, each as its cell and its price.
std::vector<std::pair<int, Cost>> endsOf(const Window& window, bool isTarget) {
  std::vector<std::pair<int, Cost>> ends;
  const Cell line = isTarget ? cell::kTargetLine : cell::kSourceLine;
  for (int index = 0; index < window.cellCount(); ++index) {
    if ((window.cells[index] & line) != 0) ends.emplace_back(index, 0);
  }
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    if (gate.isTarget == isTarget) ends.emplace_back(gate.cell, gate.cost);
  }
  return ends;
}

/// A plain grid has three vertices for each cell: where a path stops, by any way, and where it has
/// come by a line or is ready to start one. An edge is a whole line.
Graph plainGraphOf(const Window& window) {
  const int cells = window.cellCount();
  Graph graph(3 * cells);
  const WindowLayer& layer = window.layers[0];
  const auto priceAt = [&](Place place) {
    return plain::priceOf(window.cells[window.indexOf(place)]);
  };
  for (int index = 0; index < cells; ++index) {
    const Place from = window.placeOf(index);
    if (from.column >= layer.width) continue;
    const Place other{1 - from.layer, from.column, from.row};
    boost::add_edge(cells + index, index, 0, graph);
    boost::add_edge(2 * cells + index, index, 0, graph);
    boost::add_edge(cells + index, 2 * cells + index, window.costs.bend, graph);
    boost::add_edge(cells + index, 2 * cells + window.indexOf(other),
                    window.costs.via + priceAt(other), graph);
    for (const Point way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
      int64_t cost = 0;
      for (Point at = Point{from.column, from.row} + way;
           contains(Box{0, 0, layer.width - 1, layer.height - 1}, at) && cost < kUnreachable;
           at = at + way) {
        cost += priceAt({from.layer, at.x, at.y});
        boost::add_edge(2 * cells + index, cells + window.indexOf({from.layer, at.x, at.y}), cost,
                        graph);
      }
    }
  }
  return graph;
}

Arrival dijkstra(const Window& window) {
  Graph graph = window.isPlain() ? plainGraphOf(window) : graphOf(window);
  const auto source = boost::add_vertex(graph);
  for (const auto& [index, cost] : endsOf(window, false)) {
    for (int kind = 0; kind < (window.isPlain() ? 3 : 1); ++kind) {
      boost::add_edge(source, kind * window.cellCount() + index, cost, graph);
    }
  }
  std::vector<int64_t> distance(boost::num_vertices(graph));
  boost::dijkstra_shortest_paths_no_color_map(graph, source, boost::distance_map(distance.data()));
  Arrival best = kNoArrival;
  for (const auto& [index, cost] : endsOf(window, true)) {
    if (distance[index] >= kUnreachable) continue;
    best = std::min(best, arrivalOf(static_cast<Cost>(distance[index]) + cost, index));
  }
  return best;
}

TEST(Lee, EqualsBoostsDijkstraOnRandomWindows) {
  constexpr int kSeeds = 400;
  Lee lee;
  int withoutPath = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    RandomWindow random(seed);
    const Arrival expected = dijkstra(random.window());
    ASSERT_EQ(lee.search(random.window()), expected) << "seed " << seed;
    withoutPath += expected == kNoArrival ? 1 : 0;
  }
  EXPECT_GT(withoutPath, kSeeds / 20);
  EXPECT_LT(withoutPath, kSeeds * 2 / 3);
}

}  // namespace
}  // namespace mikami
