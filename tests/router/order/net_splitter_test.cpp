#include "router/order/net_splitter.hpp"

#include <gtest/gtest.h>

#include <boost/pending/disjoint_sets.hpp>
#include <set>

#include "router/order/spanning_tree.hpp"
#include "router/parallel/hash.hpp"

namespace mikami {
namespace {

/// On a lattice so small that some points coincide.
std::vector<Point> scatter(int count) {
  std::vector<Point> points;
  points.reserve(count);
  for (int i = 0; i < count; ++i) {
    points.push_back(
        {static_cast<Coord>(hashOf(i, 1) % 300), static_cast<Coord>(hashOf(i, 2) % 300)});
  }
  return points;
}

/// By Kruskal's algorithm over all pairs.
int64_t leastTreeLength(const std::vector<Point>& points) {
  std::vector<std::tuple<Coord, size_t, size_t>> edges;
  for (size_t a = 0; a < points.size(); ++a) {
    for (size_t b = 0; b < a; ++b) edges.emplace_back(manhattan(points[a], points[b]), a, b);
  }
  std::ranges::sort(edges);
  boost::disjoint_sets_with_storage<> sets(points.size());
  int64_t total = 0;
  for (const auto& [length, a, b] : edges) {
    if (sets.find_set(a) == sets.find_set(b)) continue;
    sets.union_set(a, b);
    total += length;
  }
  return total;
}

int64_t lengthOfTreeThatGrowsFromTheFirst(const std::vector<Point>& points) {
  std::set<int32_t> reached{0};
  int64_t total = 0;
  for (const TreeEdge edge : spanningTree(points)) {
    EXPECT_TRUE(reached.contains(edge.from));
    EXPECT_TRUE(reached.insert(edge.to).second);
    total += manhattan(points[edge.from], points[edge.to]);
  }
  EXPECT_EQ(reached.size(), points.size());
  return total;
}

/// One net, each of whose terminals has one access point that carries its number as its price.
PinAccess netOf(int terminals) {
  PinAccess access;
  for (const Point at : scatter(terminals)) {
    const auto number = static_cast<int32_t>(access.points.size());
    access.points.emplace_back().detour = number;
    access.terminals.push_back({number, 1, boxOf(at)});
  }
  access.terminalsOf.add({0, terminals});
  return access;
}

TEST(SpanningTree, IsShortestForFewPoints) {
  const std::vector<Point> points = scatter(200);
  EXPECT_EQ(lengthOfTreeThatGrowsFromTheFirst(points), leastTreeLength(points));
}

TEST(SpanningTree, IsWithinAPercentOfShortestForMany) {
  const std::vector<Point> points = scatter(1000);
  EXPECT_LE(lengthOfTreeThatGrowsFromTheFirst(points) * 100, leastTreeLength(points) * 101);
}

TEST(NetSplitter, LeavesAnOrdinaryNetWhole) {
  PinAccess access = netOf(40);
  EXPECT_EQ(splitLargeNets(access).size(), 1U);
  EXPECT_EQ(access.terminalsOf.front().size(), 40);
}

TEST(NetSplitter, StrandsAreSmallAndJoinAllTerminalsWithoutALoop) {
  constexpr int kTerminals = 2000;
  PinAccess access = netOf(kTerminals);
  for (const NetId owner : splitLargeNets(access)) EXPECT_EQ(owner, NetId{0});
  boost::disjoint_sets_with_storage<> sets(kTerminals);
  const auto original = [&](int t) {
    return access.points[access.terminals[t].firstAccess].detour;
  };
  int joins = 0;
  for (const IndexRange strand : access.terminalsOf) {
    EXPECT_LT(strand.size(), 128);
    for (int t = strand.first + 1; t < strand.stop; ++t, ++joins) {
      ASSERT_NE(sets.find_set(original(strand.first)), sets.find_set(original(t)));
      sets.union_set(original(strand.first), original(t));
    }
  }
  EXPECT_EQ(joins, kTerminals - 1);
}

}  // namespace
}  // namespace mikami
