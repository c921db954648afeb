#include "router/profile/search_profile.hpp"

#include <gtest/gtest.h>
#include <omp.h>

#include "router/backend/cpu_backend.hpp"
#include "router/model/errors.hpp"
#include "tests/support/grids.hpp"

namespace mikami {
namespace {

SearchBatch recorded(const GridBenchmark& benchmark, int mostSearches) {
  SearchRecorder recorder(mostSearches);
  routeGridOn(*makeObservedCpuBackend([&](const auto&... search) { recorder.record(search...); }),
              benchmark);
  return recorder.finish().value();
}

/// Stands in for a GPU, and spoils the first answer of one kind of pass.
class Saboteur final : public Replayer {
 public:
  Saboteur(const SearchBatch& batch, PassKind kind, void (*spoil)(Answer&))
      : honest_(makeHostReplayer(batch, HostRouter::kProbes)), kind_(kind), spoil_(spoil) {}

  Pass run(const Strategy& strategy, PassKind kind) override {
    Pass pass = honest_->run(strategy, kind);
    if (kind == kind_) spoil_(pass.answers.front());
    return pass;
  }

 private:
  std::unique_ptr<Replayer> honest_;
  PassKind kind_;
  void (*spoil_)(Answer&);
};

TEST(SearchProfile, FailsOnAWrongCostOrPathInAnyPass) {
  const SearchBatch batch = recorded(randomBenchmark(2), 8);
  for (const char* search : {"search=cheapest", "search=mikami"}) {
    const auto profileWith = [&](PassKind kind, void (*spoil)(Answer&)) {
      Saboteur gpu(batch, kind, spoil);
      profileSearches(batch, {{withSettings({}, search)}, {}, 1, &gpu, {}});
    };
    EXPECT_NO_THROW(profileWith(PassKind::kTimed, [](Answer&) {}));
    EXPECT_THROW(profileWith(PassKind::kTimed, [](Answer& a) { ++a.cost; }), VerifyError);
    EXPECT_THROW(profileWith(PassKind::kWarmUp, [](Answer& a) { ++a.path; }), VerifyError);
  }
}

TEST(SearchProfile, CountsFewerCellsForEachBetterStyleOfProbe) {
  const std::vector<Strategy> styles{
      {.probes = ProbeStyle::kPlain}, {.probes = ProbeStyle::kActive}, {}};
  const SearchProfile profile =
      profileSearches(recorded(randomBenchmark(4), 20), {styles, {}, 1, nullptr, {}});
  // They follow serial Lee and the CPU back end.
  EXPECT_EQ(profile.rows[2].name, "probes=plain");
  EXPECT_TRUE(profile.rows[2].seconds.empty());
  EXPECT_GT(profile.rows[2].counts.cells, profile.rows[3].counts.cells);
  EXPECT_GT(profile.rows[3].counts.cells, profile.rows[4].counts.cells);
}

TEST(SearchRecorder, KeepsTheSameSampleOnAnyThreads) {
  const GridBenchmark benchmark = randomBenchmark(6);
  const SearchBatch first = recorded(benchmark, 10);
  const int threads = omp_get_max_threads();
  omp_set_num_threads(threads + 2);
  const SearchBatch second = recorded(benchmark, 10);
  omp_set_num_threads(threads);
  EXPECT_LE(first.size(), 10);
  EXPECT_GT(recorded(benchmark, 1000).size(), 10);
  EXPECT_TRUE(first.cells == second.cells);
}

TEST(StrategySettings, AreReadAndWrittenBack) {
  const Strategy strategy = withSettings({}, "rows=warp, order = longest,search=mikami");
  EXPECT_EQ(strategy.rows, RowMapping::kWarp);
  EXPECT_EQ(settingsOf(strategy, {}), "search=mikami,rows=warp,order=longest");
  for (const char* wrong : {"rows", "rows=fast", "speed=high"})
    EXPECT_THROW(withSettings({}, wrong), InputError);
}

}  // namespace
}  // namespace mikami
