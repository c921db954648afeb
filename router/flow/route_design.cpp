#include "router/flow/route_design.hpp"

#include <omp.h>

#include <algorithm>
#include <future>
#include <map>
#include <utility>

#include "router/flow/antenna_hops.hpp"
#include "router/flow/complaints.hpp"
#include "router/flow/problem_builder.hpp"
#include "router/flow/stages.hpp"
#include "router/flow/wiring_builder.hpp"
#include "router/model/cut_arrays.hpp"

namespace mikami {
namespace {

/// The checker's findings are given up on after this many repairs in a row that leave no fewer.
constexpr int kCheckPatience = 8;

/// What judges a routing.
struct Judges {
  Checker checker;
  LastResorts lastResorts;

  Judges(const Design& design, std::span<const Shape> fixed, const Problem& problem)
      : checker(design, fixed), lastResorts(problem) {}
};

/// While a GPU routes, the host is free to prepare them, but for the core that drives the GPU.
std::future<std::unique_ptr<Judges>> startJudges(const Design& design, std::span<const Shape> fixed,
                                                 const Problem& problem, const Backend& backend) {
  const bool waits = backend.runsOnHost();
  return std::async(waits ? std::launch::deferred : std::launch::async,
                    [&, fixed, threads = std::max(omp_get_max_threads() - (waits ? 0 : 1), 1)] {
                      omp_set_num_threads(threads);
                      return std::make_unique<Judges>(design, fixed, problem);
                    });
}

/// Violations weigh more than any number of antennas.
std::pair<size_t, size_t> faultsOf(const Verdict& verdict) {
  return {verdict.violations.size(), verdict.antennas.size()};
}

/// The stages from a framed problem to a checked routing.
class Run {
 public:
  Run(const Design& design, const Problem& problem, const RouteOptions& options, Backend& backend)
      : problem_(problem),
        engine_(problem, backend, options.verify),
        negotiator_(engine_, problem.grid.pitch(), observerFor(options)),
        hops_(design, problem.grid) {}

  void negotiate(StageClock& clock) {
    clock.enter("connect");
    negotiator_.grow();
    clock.enter("repair");
    negotiator_.repair();
    clock.enter("polish");
    negotiator_.polish();
    clock.enter("check");
  }

  /// Has the exact checker judge the routes, and reroutes where it objects, which covers the rules
  /// that negotiation does not model. Keeps the best routing that it has seen.
  void checkAndMend(Judges& judges, StageClock& clock, RouteResult& result) {
    auto& [checker, lastResorts] = judges;
    Routing& routing = result.routing;
    Forest forest = negotiator_.best();
    routing = wiringOf(problem_, forest);
    Verdict verdict = checker.checkAgain(routing);
    result.verdict = verdict;
    std::map<NetId, Wiring> atBestTurn;  // Of the nets that have changed since.
    int bestTurn = 0;
    for (int turn = 0; turn < bestTurn + kCheckPatience && negotiator_.isNearlySettled();) {
      std::vector<Complaint> complaints =
          complaintsOf(lastResorts.avoidable(verdict.violations), routing, turn++);
      std::ranges::copy(hops_.fenceIn(verdict.antennas, routing), std::back_inserter(complaints));
      if (complaints.empty()) break;
      clock.enter("repair");
      engine_.setFences(hops_.fences());
      negotiator_.repair(std::move(complaints));
      clock.enter("check");
      std::vector<OldWiring> before = rewire(problem_, forest, negotiator_.update(forest), routing);
      verdict = checker.recheck(before, std::move(verdict), routing);
      for (OldWiring& old : before) atBestTurn.try_emplace(old.net, std::move(old.wiring));
      if (faultsOf(verdict) >= faultsOf(result.verdict)) {
        negotiator_.insist();
        continue;
      }
      atBestTurn.clear();
      result.verdict = verdict;
      bestTurn = turn;
    }
    for (auto& [net, wiring] : atBestTurn) routing[net] = std::move(wiring);
    // Only a check of the whole design may call a result clean.
    if (bestTurn > 0) result.verdict = checker.checkAgain(routing);
    countEffort(engine_, negotiator_, result);
  }

 private:
  const Problem& problem_;
  Engine engine_;
  Negotiator negotiator_;
  AntennaHops hops_;
};

}  // namespace

RouteResult routeDesign(const Design& design, const RouteOptions& options,
                        const std::function<Backend&()>& backend) {
  RouteResult result;
  StageClock clock(result.stages, options);
  clock.enter("grid");
  const RawVector<Shape> fixed = flattenWithCutArrays(design);
  Problem problem = frameProblem(design, fixed, options);
  clock.enter("pin access");
  problem.access = findPinAccess(design, fixed, problem.grid, problem.vias, problem.rules);
  clock.enter("order");
  problem.order =
      orderNets(design, problem.grid, problem.access, problem.obstacles, options.strategy);
  clock.enter("start-up");
  Backend& device = backend();
  clock.enter("obstacles");
  Run run(design, problem, options, device);
  auto judges = startJudges(design, fixed, problem, device);
  problem.obstacles = RawVector<Obstacle>();
  run.negotiate(clock);
  run.checkAndMend(*judges.get(), clock, result);
  clock.stop();
  return result;
}

}  // namespace mikami
