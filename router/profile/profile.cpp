#include "router/profile/profile.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <chrono>

#include "router/backend/cpu_backend.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// A routing is cut short at this many times the default's time, and a second.
constexpr double kPatienceWithRoutings = 5;
/// A sweep tries no boundary only where the whole grid has fewer cells: about a second's work for
/// a round of searches.
constexpr int64_t kMostUnboundedCells = 1 << 20;

std::vector<Strategy> routingSweep(const Strategy& base, int64_t gridCells) {
  std::vector<Strategy> sweep;
  for (const char* settings : {"boundary=corridor", "boundary=box", "order=input", "order=shortest",
                               "order=longest", "order=congested", "search=mikami"}) {
    sweep.push_back(withSettings(base, settings));
  }
  if (gridCells < kMostUnboundedCells) sweep.push_back(withSettings(base, "boundary=none"));
  std::erase(sweep, base);
  return sweep;
}

std::vector<Strategy> thoseThatChangeTheSearches(std::vector<Strategy> chosen,
                                                 const Strategy& base) {
  std::erase_if(chosen, [&base](const Strategy& strategy) {
    return strategy.boundary == base.boundary && strategy.order == base.order;
  });
  return chosen;
}

RoutingRow timeRouting(const Workload& workload, const Strategy& strategy, Backend& backend,
                       const ProfileOptions& profiling, double mostSeconds = HUGE_VAL) {
  const auto start = std::chrono::steady_clock::now();
  const auto seconds = [start] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  RouteOptions options;
  options.strategy = strategy;
  options.onStage = profiling.onStage;
  options.shouldStop = [&] { return seconds() > mostSeconds; };
  RoutingRow row = workload.route(options, backend);
  row.seconds = seconds();
  row.name = strategy == workload.base ? "default" : settingsOf(strategy, workload.base);
  return row;
}

void addRoutings(const Workload& workload, const ProfileOptions& options,
                 const std::vector<Strategy>& strategies, Profile& profile) {
  const std::unique_ptr<Backend> cpu = makeCpuBackend();
  Backend& backend = options.gpu ? *options.gpu->backend : *cpu;
  const auto add = [&](const Strategy& strategy, double mostSeconds) {
    const RoutingRow& row = profile.routings.emplace_back(
        timeRouting(workload, strategy, backend, options, mostSeconds));
    options.log(fmt::format("routed with {} in {:.2f} s", row.name, row.seconds));
  };
  // The first routing on a GPU also loads its kernels.
  if (options.gpu) timeRouting(workload, workload.base, backend, options);
  add(workload.base, HUGE_VAL);
  const double mostSeconds = 1 + kPatienceWithRoutings * profile.routings.front().seconds;
  for (const Strategy& strategy : strategies) add(strategy, mostSeconds);
}

SearchBatch record(const Workload& workload, const ProfileOptions& options, Profile& profile) {
  SearchRecorder recorder(options.mostSearches);
  const std::unique_ptr<Backend> backend =
      makeObservedCpuBackend([&recorder](const auto&... search) { recorder.record(search...); });
  profile.searches = timeRouting(workload, workload.base, *backend, options).effort.searches;
  std::optional<SearchBatch> batch = recorder.finish();
  if (!batch) throw InputError(workload.name + " needs no search, so there is nothing to profile");
  profile.replayedSearches = batch->size();
  profile.replayedCells = std::ssize(batch->cells);
  options.log(fmt::format("recorded {} of {} searches", batch->size(), profile.searches));
  return std::move(*batch);
}

}  // namespace

Profile profileOf(const Workload& workload, const ProfileOptions& options) {
  Profile profile;
  profile.input = workload.name;
  profile.unit = workload.unit;
  profile.threads = omp_get_max_threads();
  profile.repeats = options.repeats;
  profile.netLengths = workload.netLengths;
  if (options.gpu) profile.card = options.gpu->card;

  const SearchBatch batch = record(workload, options, profile);
  const bool sweeps = options.strategies.empty();
  const std::unique_ptr<Replayer> gpu = options.gpu ? options.gpu->makeReplayer(batch) : nullptr;
  const auto onRow = [&options](const std::string& name) {
    options.log("replaying: " + name);
    if (options.onStage) options.onStage(name);
  };
  profile.replay = profileSearches(batch, {sweeps ? searchSweep(workload.base) : options.strategies,
                                           workload.base, options.repeats, gpu.get(), onRow});
  addRoutings(workload, options,
              sweeps ? routingSweep(workload.base, batch.grid.cellCount())
                     : thoseThatChangeTheSearches(options.strategies, workload.base),
              profile);
  return profile;
}

}  // namespace mikami
