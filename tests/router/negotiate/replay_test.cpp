#include <gmock/gmock.h>

#include "router/negotiate/replay_recorder.hpp"
#include "tests/router/flow/maze_routing.hpp"

namespace mikami {
namespace {

using testing::IsEmpty;
using testing::Not;

struct Recorded {
  Design design;
  RouteResult result;
  NetReplay replay;
};

class ProbeReplay : public testing::TestWithParam<SearchKind> {
 protected:
  static RouteOptions options() {
    RouteOptions options = Maze::options();
    options.strategy.search = GetParam();
    return options;
  }

  static Recorded record(const Maze& maze) {
    Design design = maze.load().design;
    ReplayRecorder recorder(NetId{0});
    RouteResult result = routeOn(*makeObservedCpuBackend(recorder.observer()), design, options());
    return {std::move(design), std::move(result), recorder.replay()};
  }
};

bool covers(const std::vector<LayerBox>& lines, const LayerBox& cell) {
  return std::ranges::any_of(lines, [&cell](const LayerBox& line) {
    return line.layer == cell.layer && contains(line.box, cell.box);
  });
}

/// The two ends, and all that the probes got to.
std::vector<LayerBox> reachOf(const SearchReplay& search) {
  std::vector<LayerBox> lines = search.source;
  std::ranges::copy(search.target, std::back_inserter(lines));
  for (const ProbeSweep& sweep : search.sweeps) {
    std::ranges::copy(sweep.lines, std::back_inserter(lines));
  }
  return lines;
}

TEST_P(ProbeReplay, HasEverySearchAndChangesNoRoute) {
  const Recorded run = record(Maze::wall(kSmallMaze, true));
  EXPECT_EQ(run.replay.searchCount, run.result.searches);
  EXPECT_EQ(run.result.routing, routeOn(*makeCpuBackend(), run.design, options()).routing);
}

TEST_P(ProbeReplay, ShowsWindowsThatGrowUntilAPathIsFound) {
  const std::vector<SearchReplay> searches = record(Maze::wall(kSmallMaze, true)).replay.searches;
  const auto found = std::ranges::find_if(searches, [](auto& s) { return s.crossing.has_value(); });
  ASSERT_NE(found, searches.end());
  ASSERT_NE(found, searches.begin());
  EXPECT_THAT(searches.front().sweeps, Not(IsEmpty()));
  EXPECT_THAT(searches.front().path, IsEmpty());
  EXPECT_GT(found->window.area(), searches.front().window.area());
  EXPECT_TRUE(covers(found->target, found->path.front()));
  EXPECT_TRUE(covers(found->source, found->path.back()));
}

TEST_P(ProbeReplay, TracesThePathThatIsWrittenOverCellsThatProbesReached) {
  Maze maze(kSmallMaze);
  maze.addNet({{2, 2, 0}, {6, 5, 1}});
  const Recorded run = record(maze);
  const SearchReplay& last = run.replay.searches.back();
  ASSERT_FALSE(last.isAbridged);
  ASSERT_GT(last.path.size(), 2);
  std::vector<Shape> shapes;
  appendShapes(run.design.tech, run.result.routing.front(), NetId{0}, ShapeKind::kRouted, shapes);
  std::vector<LayerBox> metal(shapes.size());
  std::ranges::transform(shapes, metal.begin(), [](auto& s) { return LayerBox{s.layer, s.box}; });
  for (const LayerBox& corner : last.path) {
    EXPECT_TRUE(covers(reachOf(last), corner));
    EXPECT_TRUE(covers(metal, corner));
  }
}

TEST_P(ProbeReplay, DrawsNoLineThroughABlockage) {
  const Recorded run = record(Maze::spiral(kSmallMaze));
  int lines = 0;
  for (const SearchReplay& search : run.replay.searches) {
    for (const LayerBox& line : reachOf(search)) {
      ++lines;
      ASSERT_TRUE(std::ranges::none_of(run.design.blockages, [&line](const Obstruction& wall) {
        return wall.layer == line.layer && touches(wall.box, line.box);
      }));
    }
  }
  EXPECT_GT(lines, 100);
}

INSTANTIATE_TEST_SUITE_P(BothSearches, ProbeReplay,
                         testing::Values(SearchKind::kCheapest, SearchKind::kMikami));

}  // namespace
}  // namespace mikami
