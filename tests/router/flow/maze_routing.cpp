#include "tests/router/flow/maze_routing.hpp"

#include <gmock/gmock.h>

namespace mikami {
namespace {

using testing::IsEmpty;

std::set<std::string> openNets(const Design& design, const Verdict& verdict) {
  std::set<std::string> names;
  for (const Violation& violation : verdict.violations) {
    if (violation.kind != ViolationKind::kOpen) continue;
    names.insert(design.nets[NetId{violation.first.owner}].name);
  }
  return names;
}

/// Returns the number of mazes that have a net with no path.
int expectOpensOnlyWithoutAPath(Backend& backend, int side, int seeds) {
  int hopeless = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const Maze maze = Maze::random(side, seed);
    const Design design = maze.load().design;
    const RouteResult result = routeOn(backend, design, Maze::options());
    const std::set<std::string> expected = maze.unroutableNets();
    EXPECT_EQ(openNets(design, result.verdict), expected) << "seed " << seed;
    EXPECT_GT(result.verifiedSearches, 0);
    hopeless += expected.empty() ? 0 : 1;
  }
  return hopeless;
}

/// The pins are two tiles apart, and the only way between them passes near the die's edge.
void expectCleanDetour(Backend& backend, const Maze& maze) {
  ASSERT_THAT(maze.unroutableNets(), IsEmpty());
  const Design design = maze.load().design;
  const RouteResult result = routeOn(backend, design, Maze::options());
  EXPECT_EQ(result.verdict.violations.size(), 0U);
  Box reach = emptyBox();
  for (const Wire& wire : result.routing.front().wires) reach = hull(reach, boxOf(wire));
  EXPECT_GT(reach.length(), design.die.dx() / 2);
}

}  // namespace

TEST_P(MazeRouting, ConnectsExactlyWhatAFloodFillReachesInSmallMazes) {
  constexpr int kSeeds = 100;
  EXPECT_THAT(expectOpensOnlyWithoutAPath(*backend_, kSmallMaze, kSeeds),
              testing::AllOf(testing::Gt(kSeeds / 5), testing::Lt(kSeeds * 4 / 5)));
}

TEST_P(MazeRouting, ConnectsExactlyWhatAFloodFillReachesInLargeMazes) {
  constexpr int kSeeds = 12;
  EXPECT_THAT(expectOpensOnlyWithoutAPath(*backend_, kLargeMaze, kSeeds),
              testing::AllOf(testing::Gt(0), testing::Lt(kSeeds)));
}

TEST_P(MazeRouting, GoesRoundAWallFarOutsideTheFirstWindow) {
  for (const int side : {kSmallMaze, kLargeMaze}) {
    for (const bool isVertical : {false, true}) {
      SCOPED_TRACE(testing::Message() << "side " << side << ", vertical " << isVertical);
      expectCleanDetour(*backend_, Maze::wall(side, isVertical));
    }
  }
}

TEST_P(MazeRouting, WindsOutOfASpiralAndBackIn) {
  for (const int side : {kSmallMaze, kLargeMaze}) {
    SCOPED_TRACE(side);
    expectCleanDetour(*backend_, Maze::spiral(side));
  }
}

TEST_P(MazeRouting, JoinsTheOtherPinsWhicheverPinIsEnclosed) {
  const std::vector<Tile> pins{{1, 1, 0}, {9, 2, 1}, {5, 5, 0}, {2, 9, 1}};
  for (int enclosed = 0; enclosed < std::ssize(pins); ++enclosed) {
    Maze maze(kSmallMaze);
    maze.addNet(pins);
    maze.enclose(pins[enclosed]);
    const RouteResult result = routeOn(*backend_, maze.load().design, Maze::options());
    std::vector<std::pair<ViolationKind, int32_t>> found;
    for (const Violation& violation : result.verdict.violations) {
      found.emplace_back(violation.kind, violation.first.item);
    }
    EXPECT_THAT(found, testing::ElementsAre(std::pair(ViolationKind::kOpen, enclosed)));
  }
}

}  // namespace mikami
