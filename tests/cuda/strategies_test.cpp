#include <gtest/gtest.h>

#include "cuda/cuda_backend.hpp"
#include "cuda/replay.hpp"
#include "io/design_files.hpp"
#include "router/backend/cpu_backend.hpp"
#include "router/profile/workloads.hpp"
#include "tests/support/grids.hpp"
#include "tools/generate/generate_design.hpp"
#include "tools/generate/generate_grid.hpp"

namespace mikami {
namespace {

/// Every combination of the settings that must not change a path.
std::vector<Strategy> allStrategies(const Strategy& base,
                                    std::initializer_list<const char*> launches) {
  std::vector<Strategy> all{base};
  for (const std::initializer_list<const char*>& choices :
       {{"search=cheapest,bound=guess", "search=cheapest,bound=none", "search=mikami"},
        {"rows=thread", "rows=warp", "rows=adaptive"},
        {"probes=plain", "probes=active", "probes=packed"},
        {"memory=linear", "memory=pitched", "memory=shared"},
        launches}) {
    for (const Strategy& strategy : std::exchange(all, {})) {
      for (const char* settings : choices) all.push_back(withSettings(strategy, settings));
    }
  }
  return all;
}

/// Several for each multiprocessor.
constexpr int kManySearches = 2000;

class GpuStrategies : public testing::Test {
 protected:
  void SetUp() override {
    if (!hasCudaDevice()) GTEST_SKIP() << "There is no GPU.";
    gpu_ = makeCudaBackend();
  }

  /// A profile throws if any strategy differs from the serial routers in a cost, a bend or a path.
  SearchProfile expectAgreement(const Workload& workload, const std::vector<Strategy>& strategies,
                                int mostSearches = 8) {
    SearchRecorder recorder(mostSearches);
    RouteOptions options;
    options.strategy = workload.base;
    workload.route(options, *makeObservedCpuBackend(
                                [&](const auto&... search) { recorder.record(search...); }));
    const SearchBatch batch = recorder.finish().value();
    const std::unique_ptr<Replayer> replayer = makeCudaReplayer(*gpu_, batch);
    SearchProfile profile =
        profileSearches(batch, {strategies, workload.base, 1, replayer.get(), {}});
    EXPECT_EQ(std::ranges::count(profile.rows, true, &SearchRow::isOnGpu), std::ssize(strategies));
    return profile;
  }

  void expectTheCpusRoutes(const GridBenchmark& benchmark, const std::string& settings) {
    EXPECT_TRUE(routeGridOn(*gpu_, benchmark, settings).routing ==
                routeGridOn(*makeCpuBackend(), benchmark, settings).routing)
        << settings;
  }

  std::unique_ptr<Backend> gpu_;
};

TEST_F(GpuStrategies, AgreeOnRandomGridsWithOddSides) {
  for (int seed = 0; seed < 3; ++seed) {
    const GridBenchmark benchmark = randomBenchmark(seed);
    expectAgreement(workloadOf(benchmark, "random"),
                    allStrategies(kGridStrategy, {"launch=batched", "launch=single"}));
  }
}

TEST_F(GpuStrategies, AgreeOnAMazeOfEightyLevels) {
  const GridBenchmark maze = serpentine(40, 37);
  const SearchProfile profile = expectAgreement(
      workloadOf(maze, "maze"), allStrategies(kGridStrategy, {"launch=batched", "launch=single"}));
  EXPECT_EQ(profile.levelsNeeded.bins.size(), std::bit_width(80U) + 1);
}

TEST_F(GpuStrategies, AgreeWhereBlocksSplitIntoTeams) {
  const GeneratedDesign files = generateDesign({.nets = 1000});
  const LoadedDesign loaded =
      parseDesign({{"tech.lef", files.techLef}, {"cells.lef", files.cellsLef}}, {"def", files.def});
  expectAgreement(workloadOf(loaded.design, LayerId::kNone, LayerId::kNone),
                  allStrategies({}, {"sharing=16"}), kManySearches);
  const GridBenchmark grid =
      generateGrid({.width = 701, .height = 653, .nets = 1000, .lengths = {{30, 9}, {150, 1}}});
  expectAgreement(workloadOf(grid, "grid"), allStrategies(kGridStrategy, {"sharing=4"}),
                  kManySearches);
}

TEST_F(GpuStrategies, AgreeWhereCrewsOfBlocksShareAWindow) {
  const GridBenchmark grid =
      generateGrid({.width = 611, .height = 533, .nets = 4, .lengths = {{900, 1}}});
  Workload workload = workloadOf(grid, "grid");
  workload.base.boundary = Boundary::kNone;
  expectAgreement(workload, allStrategies(workload.base, {"launch=batched"}));
  expectTheCpusRoutes(grid, "boundary=none");
  expectTheCpusRoutes(grid, "boundary=none,search=mikami,launch=single");
}

TEST_F(GpuStrategies, RouteGridsAsTheCpuDoes) {
  for (int seed = 0; seed < 3; ++seed) {
    for (const char* settings : {"", "search=mikami", "memory=pitched,rows=thread,launch=single",
                                 "boundary=corridor,order=longest,memory=linear"}) {
      expectTheCpusRoutes(randomBenchmark(seed), settings);
    }
  }
  expectTheCpusRoutes(serpentine(40, 37), "search=mikami");
}

TEST_F(GpuStrategies, RouteADesignByTheClassicSearchAsTheCpuDoes) {
  const GeneratedDesign files = generateDesign({.nets = 500});
  const LoadedDesign loaded =
      parseDesign({{"tech.lef", files.techLef}, {"cells.lef", files.cellsLef}}, {"def", files.def});
  RouteOptions options;
  options.verify = true;
  options.strategy.search = SearchKind::kMikami;
  const auto textOn = [&](Backend& backend) {
    return routedDefText(
        loaded, routeDesign(loaded.design, options, [&]() -> Backend& { return backend; }).routing);
  };
  EXPECT_TRUE(textOn(*gpu_) == textOn(*makeCpuBackend()));
}

}  // namespace
}  // namespace mikami
