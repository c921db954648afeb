#include "router/flow/route_design.hpp"

#include <omp.h>

#include <algorithm>
#include <chrono>
#include <future>

#include "router/flow/antenna_hops.hpp"
#include "router/flow/complaints.hpp"
#include "router/flow/problem_builder.hpp"
#include "router/flow/wiring_builder.hpp"
#include "router/negotiate/negotiator.hpp"

namespace mikami {
namespace {

/// The checker's findings are given up on after this many repairs in a row that leave no fewer.
constexpr int kCheckPatience = 8;

/// Adds the time since the last lap to a stage.
class Stopwatch {
 public:
  explicit Stopwatch(std::vector<StageTime>& stages) : stages_(stages) {}

  void lap(const std::string& name) {
    auto stage = std::ranges::find(stages_, name, &StageTime::name);
    if (stage == stages_.end()) stage = stages_.insert(stage, {name, 0});
    const auto now = std::chrono::steady_clock::now();
    stage->seconds += std::chrono::duration<double>(now - last_).count();
    last_ = now;
  }

 private:
  std::vector<StageTime>& stages_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

Negotiator::Observer observerFor(const RouteOptions& options) {
  return [&options](Phase phase, int32_t round, const RoundResult& result) {
    Progress progress{"repair", round, result.conflicts};
    if (phase != Phase::kRepair) {
      progress = {phase == Phase::kGrow ? "connect" : "polish", round, result.waitingNets};
    }
    if (options.onProgress) options.onProgress(progress);
    return !options.shouldStop || !options.shouldStop();
  };
}

/// While a GPU routes, the host is free to prepare the checker.
std::future<std::unique_ptr<Checker>> startChecker(const Design& design,
                                                   std::span<const Shape> fixed,
                                                   const Backend& backend) {
  return std::async(backend.runsOnHost() ? std::launch::deferred : std::launch::async,
                    [&design, fixed, threads = omp_get_max_threads()] {
                      omp_set_num_threads(threads);
                      return std::make_unique<Checker>(design, fixed);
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

  void negotiate(Stopwatch& stopwatch) {
    negotiator_.grow();
    stopwatch.lap("connect");
    negotiator_.repair();
    stopwatch.lap("repair");
    negotiator_.polish();
    stopwatch.lap("polish");
  }

  /// Has the exact checker judge the routes, and reroutes where it objects, which covers the rules
  /// that negotiation does not model. Keeps the best routing that it has seen.
  void checkAndMend(const Checker& checker, Stopwatch& stopwatch, RouteResult& result) {
    for (int turn = 0, sinceGain = 0;; ++turn, ++sinceGain) {
      Routing routing = wiringOf(problem_, negotiator_.best());
      Verdict verdict = checker.check(routing);
      std::vector<Complaint> complaints =
          complaintsOf(avoidable(verdict.violations, problem_), routing, turn);
      std::ranges::copy(hops_.fenceIn(verdict.antennas, routing), std::back_inserter(complaints));
      if (turn == 0 || faultsOf(verdict) < faultsOf(result.verdict)) {
        result.routing = std::move(routing);
        result.verdict = std::move(verdict);
        sinceGain = 0;
      }
      stopwatch.lap("check");
      if (complaints.empty() || sinceGain == kCheckPatience || !negotiator_.isNearlySettled())
        break;
      engine_.setFences(hops_.fences());
      negotiator_.repair(std::move(complaints));
      stopwatch.lap("repair");
    }
    result.wasStopped = negotiator_.isStopped();
    result.passes = negotiator_.rounds();
    result.searches = engine_.searches();
    result.verifiedSearches = engine_.verifiedSearches();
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
  Stopwatch stopwatch(result.stages);
  const std::vector<Shape> fixed = flatten(design);
  Problem problem = frameProblem(design, fixed, options);
  stopwatch.lap("grid");
  problem.access = findPinAccess(design, fixed, problem.grid, problem.vias, problem.rules);
  stopwatch.lap("pin access");
  problem.order = orderNets(design, problem.grid, problem.access, problem.obstacles);
  stopwatch.lap("order");
  Backend& device = backend();
  stopwatch.lap("start-up");
  auto checker = startChecker(design, fixed, device);
  Run run(design, problem, options, device);
  stopwatch.lap("obstacles");
  run.negotiate(stopwatch);
  run.checkAndMend(*checker.get(), stopwatch, result);
  return result;
}

}  // namespace mikami
