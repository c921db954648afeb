#include "router/order/spanning_tree.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/prim_minimum_spanning_tree.hpp>
#include <boost/polygon/point_data.hpp>
#include <boost/polygon/voronoi.hpp>
#include <numeric>

namespace mikami {
namespace {

/// Up to this many points, comparing all pairs is quicker than building a graph.
constexpr size_t kFewPoints = 256;

/// Grows the tree by the nearest point each time, which is also the best order to route it in.
std::vector<TreeEdge> treeOfAllPairs(std::span<const Point> points) {
  struct Open {
    TreeEdge edge;
    Coord length;
  };
  std::vector<Open> open;
  for (int32_t i = 1; i < std::ssize(points); ++i) open.push_back({{0, i}, INT32_MAX});
  std::vector<TreeEdge> tree;
  for (int32_t last = 0; !open.empty(); last = tree.back().to) {
    for (Open& o : open) {
      const Coord length = manhattan(points[last], points[o.edge.to]);
      if (length < o.length) o = {{last, o.edge.to}, length};
    }
    const auto next = std::ranges::min_element(open, {}, &Open::length);
    tree.push_back(next->edge);
    *next = open.back();
    open.pop_back();
  }
  return tree;
}

using Graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                          boost::property<boost::edge_weight_t, Coord>>;

/// Joins each point to its Voronoi neighbours.
Graph neighbourGraph(std::span<const Point> points) {
  Graph graph(points.size());
  const auto join = [&](size_t a, size_t b) {
    add_edge(a, b, manhattan(points[a], points[b]), graph);
  };
  std::vector<boost::polygon::point_data<Coord>> sites;
  for (const Point p : points) sites.emplace_back(p.x, p.y);
  boost::polygon::voronoi_diagram<double> diagram;
  construct_voronoi(sites.begin(), sites.end(), &diagram);
  for (const auto& edge : diagram.edges()) {
    if (&edge < edge.twin()) join(edge.cell()->source_index(), edge.twin()->cell()->source_index());
  }
  // Of points at one place, only one has a cell.
  std::vector<size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](size_t i) { return std::pair(points[i].x, points[i].y); });
  for (size_t k = 1; k < order.size(); ++k) {
    if (points[order[k - 1]] == points[order[k]]) join(order[k - 1], order[k]);
  }
  return graph;
}

std::vector<TreeEdge> treeOfNeighbours(std::span<const Point> points) {
  std::vector<size_t> parent(points.size());
  boost::prim_minimum_spanning_tree(neighbourGraph(points), parent.data());
  std::vector<TreeEdge> tree;
  std::vector<bool> isListed(points.size());
  isListed[0] = true;
  for (size_t i = 1; i < points.size(); ++i) {
    const auto first = std::ssize(tree);
    for (size_t k = i; !isListed[k]; k = parent[k]) {
      isListed[k] = true;
      tree.push_back({static_cast<int32_t>(parent[k]), static_cast<int32_t>(k)});
    }
    std::reverse(tree.begin() + first, tree.end());
  }
  return tree;
}

}  // namespace

std::vector<TreeEdge> spanningTree(std::span<const Point> points) {
  return points.size() <= kFewPoints ? treeOfAllPairs(points) : treeOfNeighbours(points);
}

}  // namespace mikami
