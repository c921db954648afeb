#include "router/backend/cpu_backend.hpp"
#include "tests/router/flow/maze_routing.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {

INSTANTIATE_TEST_SUITE_P(Cpu, MazeRouting, testing::Values(&makeCpuBackend),
                         [](const auto&) { return "cpu"; });

namespace {

TEST(RouteDesign, GivesTheTrueVerdictWheneverItIsStopped) {
  const GeneratedDesign files = generateDesign({.nets = 100});
  const Design design =
      parseDesign({{"tech.lef", files.techLef}, {"cells.lef", files.cellsLef}}, {"def", files.def})
          .design;
  const std::vector<Shape> fixed = flatten(design);
  const Checker checker(design, fixed);
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  const RouteResult whole = routeOn(*backend, design, {});
  ASSERT_FALSE(whole.wasStopped);

  for (int32_t last = 1; last < whole.passes; last += 1 + last / 3) {
    int32_t asked = 0;
    RouteOptions options;
    options.shouldStop = [&] { return ++asked >= last; };
    const RouteResult result = routeOn(*backend, design, options);
    EXPECT_TRUE(result.wasStopped) << last;
    EXPECT_LE(result.passes, last);
    EXPECT_EQ(result.verdict.violations.size(), checker.check(result.routing).violations.size());
  }
}

TEST(RouteDesign, PlansTheWayRoundALargeBlockOnTheCoarseGrid) {
  constexpr int kSide = 200;
  Maze maze(kSide);
  maze.addNet({{kSide / 2, 10, 0}, {kSide / 2, kSide - 10, 0}});
  Design design = maze.load().design;
  const Box block = grown(design.die, -20 * Maze::kTileSide);
  const RouteOptions options = Maze::options();
  for (const LayerId layer : {options.lowest, options.highest}) {
    design.blockages.push_back({layer, block});
  }
  const RouteResult result = routeOn(*makeCpuBackend(), design, options);
  EXPECT_TRUE(result.verdict.isClean());
  EXPECT_EQ(result.regrownWindows, 0);
}

}  // namespace
}  // namespace mikami
