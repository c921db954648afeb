#include "router/maze/route_grid.hpp"

#include "router/flow/stages.hpp"
#include "router/maze/grid_negotiator.hpp"
#include "router/maze/grid_problem.hpp"

namespace mikami {
namespace {

/// A third gains half a percent of the cost, for an eighth more time.
constexpr int kPolishSweeps = 2;

/// Where nets still cross, the later one is left out.
GridResult legalResultOf(const GridBenchmark& benchmark, const Forest& forest) {
  GridResult result{{}, gridPaths(benchmark, forest), {}};
  result.verdict = checkGrid(benchmark, result.routing);
  if (result.verdict.isClean()) return result;
  for (const GridViolation& violation : result.verdict.violations) {
    if (violation.fault == GridFault::kShort) result.routing[violation.net].clear();
  }
  result.verdict = checkGrid(benchmark, result.routing);
  return result;
}

/// Open nets weigh more than any cost.
std::pair<int64_t, int64_t> badnessOf(const GridResult& result) {
  return {-result.verdict.routedNets, result.verdict.cost};
}

}  // namespace

GridResult routeGrid(const GridBenchmark& benchmark, const RouteOptions& options,
                     const std::function<Backend&()>& backend) {
  std::vector<StageTime> stages;
  StageClock clock(stages, options);
  clock.enter("grid");
  const Problem problem = gridProblem(benchmark, options.strategy);
  clock.enter("start-up");
  Engine engine(problem, backend(), options.verify);
  GridNegotiator negotiator(engine, gridCosts(benchmark), observerFor(options));
  std::optional<GridResult> kept;
  const auto repairAndKeepBest = [&] {
    clock.enter("repair");
    negotiator.repair();
    clock.enter("check");
    GridResult result = legalResultOf(benchmark, engine.download());
    if (!kept || badnessOf(result) < badnessOf(*kept)) kept = std::move(result);
  };
  clock.enter("connect");
  negotiator.grow();
  repairAndKeepBest();
  for (int sweep = 0; sweep <= kPolishSweeps; ++sweep) {
    if (negotiator.isStopped() || negotiator.hasConflicts()) break;
    clock.enter("polish");
    sweep < kPolishSweeps ? negotiator.polish() : negotiator.settle();
    repairAndKeepBest();
  }
  clock.stop();
  GridResult best = std::move(*kept);
  countEffort(engine, negotiator, best);
  best.stages = std::move(stages);
  return best;
}

}  // namespace mikami
