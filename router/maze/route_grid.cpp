#include "router/maze/route_grid.hpp"

#include "router/flow/stages.hpp"
#include "router/maze/grid_problem.hpp"

namespace mikami {
namespace {

/// Polishing goes on while a sweep saves one part in this many.
constexpr int kLeastGainOneIn = 200;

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
std::pair<int64_t, int64_t> badnessOf(const GridVerdict& verdict, int64_t moreCost = 0) {
  return {-verdict.routedNets, verdict.cost + moreCost};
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
  Negotiator negotiator(engine, gridCosts(benchmark), observerFor(options));
  clock.enter("connect");
  negotiator.grow();
  clock.enter("repair");
  negotiator.repair();
  clock.enter("check");
  GridResult best = legalResultOf(benchmark, negotiator.best());
  for (bool gains = true; gains && negotiator.isNearlySettled();) {
    clock.enter("polish");
    negotiator.polish();
    clock.enter("check");
    GridResult next = legalResultOf(benchmark, negotiator.best());
    gains = badnessOf(next.verdict, next.verdict.cost / kLeastGainOneIn) < badnessOf(best.verdict);
    if (badnessOf(next.verdict) < badnessOf(best.verdict)) best = std::move(next);
  }
  clock.stop();
  countEffort(engine, negotiator, best);
  best.stages = std::move(stages);
  return best;
}

}  // namespace mikami
