#include <gtest/gtest.h>
#include <omp.h>

#include "router/backend/cpu_backend.hpp"
#include "tests/support/grids.hpp"

namespace mikami {
namespace {

GridResult routed(const GridBenchmark& benchmark, const std::string& settings = "") {
  return routeGridOn(*makeCpuBackend(), benchmark, settings);
}

GridBenchmark openGrid(int width, int height, int bend, int via, std::vector<GridNet> nets) {
  GridBenchmark benchmark{width, height, bend, via, {}, std::move(nets)};
  benchmark.costs.assign(benchmark.cellCount(), 1);
  return benchmark;
}

TEST(RouteGrid, TurnsByABendOrByTwoViasWhicheverIsCheaper) {
  const std::vector<GridNet> net{{1, {0, 0, 0}, {0, 5, 5}}};
  EXPECT_EQ(routed(openGrid(8, 8, 3, 9, net)).verdict.cost, 11 + 3);
  EXPECT_EQ(routed(openGrid(8, 8, 50, 1, net)).verdict.cost, 13 + 2);
}

TEST(RouteGrid, GoesRoundDearCellsUnlessTheSearchIsClassic) {
  GridBenchmark benchmark = openGrid(7, 3, 1, 50, {{1, {0, 0, 0}, {0, 6, 0}}});
  benchmark.costs[benchmark.indexOf({0, 3, 0})] = 20;
  EXPECT_EQ(routed(benchmark).verdict.cost, 9 + 2);
  EXPECT_EQ(routed(benchmark, "search=mikami").verdict.cost, 6 + 20);
}

TEST(RouteGrid, TakesPinsOnOneCellOnBlockedCellsAndOnALine) {
  GridBenchmark benchmark =
      openGrid(6, 1, 0, 0, {{7, {0, 2, 0}, {0, 2, 0}}, {3, {0, 0, 0}, {0, 5, 0}}});
  benchmark.costs[0] = GridBenchmark::kBlocked;
  const GridResult result = routed(benchmark);
  EXPECT_TRUE(result.verdict.isClean());
  EXPECT_EQ(result.verdict.cost, 1 + 8);
  EXPECT_TRUE(routed(openGrid(1, 1, 0, 0, {})).verdict.isClean());
}

TEST(RouteGrid, LeavesOutANetThatHasNoRoom) {
  // Both must pass the one gap in a wall.
  GridBenchmark benchmark = serpentine(1, 4);
  benchmark.costs[benchmark.indexOf({1, 1, 3})] = GridBenchmark::kBlocked;
  benchmark.nets.push_back({2, {1, 0, 0}, {1, 2, 0}});
  const GridVerdict verdict = routed(benchmark).verdict;
  ASSERT_EQ(verdict.violations.size(), 1U);
  EXPECT_EQ(verdict.violations[0].fault, GridFault::kOpen);
  EXPECT_EQ(verdict.routedNets, 1);
}

TEST(RouteGrid, RegrowsItsWindowInAMaze) {
  for (const char* settings : {"search=cheapest", "search=mikami"}) {
    const GridResult result = routed(serpentine(20, 90), settings);
    EXPECT_TRUE(result.verdict.isClean());
    EXPECT_EQ(result.verdict.bends, 40);
    EXPECT_GT(result.regrownWindows, 0);
  }
  EXPECT_EQ(routed(serpentine(20, 90), "boundary=none").regrownWindows, 0);
}

TEST(RouteGrid, IsCleanAndVerifiedUnderEveryBoundaryOrderAndSearch) {
  int seed = 0;
  for (const char* settings : {"", "search=mikami", "boundary=none", "boundary=corridor",
                               "order=input", "order=longest", "order=congested"}) {
    const GridResult result = routed(randomBenchmark(seed++), settings);
    EXPECT_TRUE(result.verdict.isClean()) << settings;
    EXPECT_EQ(result.verifiedSearches, result.searches) << settings;
  }
}

TEST(RouteGrid, GivesTheSamePathsInAnyMemoryAndOnAnyThreads) {
  const GridBenchmark benchmark = randomBenchmark(8);
  const GridRouting expected = routed(benchmark).routing;
  const int threads = omp_get_max_threads();
  omp_set_num_threads(threads + 1);
  EXPECT_TRUE(routed(benchmark, "memory=pitched").routing == expected);
  omp_set_num_threads(threads);
}

}  // namespace
}  // namespace mikami
