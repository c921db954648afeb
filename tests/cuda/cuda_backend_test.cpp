#include "cuda/cuda_backend.hpp"

#include "router/backend/cpu_backend.hpp"
#include "tests/router/flow/maze_routing.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {
namespace {

std::unique_ptr<Backend> cudaIfPresent() { return hasCudaDevice() ? makeCudaBackend() : nullptr; }

class SameBytesAsCpu : public MazeRouting {
 protected:
  void compare(const LoadedDesign& loaded, const RouteOptions& options) {
    const RouteResult onCpu = routeOn(*makeCpuBackend(), loaded.design, options);
    const RouteResult onGpu = routeOn(*backend_, loaded.design, options);
    EXPECT_EQ(onGpu.passes, onCpu.passes);
    EXPECT_EQ(onGpu.searches, onCpu.searches);
    EXPECT_TRUE(routedDefText(loaded, onGpu.routing) == routedDefText(loaded, onCpu.routing));
  }
};

TEST_P(SameBytesAsCpu, OnRandomMazes) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    compare(Maze::random(seed % 4 == 0 ? kLargeMaze : kSmallMaze, seed).load(), Maze::options());
  }
}

TEST_P(SameBytesAsCpu, OnWallsAndSpiralsInSharedAndInGlobalMemory) {
  for (const int side : {kSmallMaze, kLargeMaze}) {
    SCOPED_TRACE(side);
    for (const Maze& maze : {Maze::wall(side, false), Maze::wall(side, true), Maze::spiral(side)}) {
      compare(maze.load(), Maze::options());
    }
  }
}

TEST_P(SameBytesAsCpu, OnAGeneratedDesign) {
  const GeneratedDesign files = generateDesign({.nets = 2000});
  compare(
      parseDesign({{"tech.lef", files.techLef}, {"cells.lef", files.cellsLef}}, {"def", files.def}),
      {});
}

INSTANTIATE_TEST_SUITE_P(Gpu, SameBytesAsCpu, testing::Values(&cudaIfPresent),
                         [](const auto&) { return "cuda"; });

}  // namespace

INSTANTIATE_TEST_SUITE_P(Gpu, MazeRouting, testing::Values(&cudaIfPresent),
                         [](const auto&) { return "cuda"; });

}  // namespace mikami
