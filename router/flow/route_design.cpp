#include "router/flow/route_design.hpp"

#include <omp.h>

#include <algorithm>
#include <future>
#include <chrono>
#include <cstdio>

#include "router/flow/antenna_hops.hpp"
#include "router/flow/problem_builder.hpp"
#include "router/flow/wiring_builder.hpp"
#include "router/negotiate/negotiator.hpp"
#include "router/tune.hpp"

namespace mikami {
namespace {

/// Each sweep gains about a third of the one before.
const int kPolishSweeps = tune("SWEEPS", 1);
/// The checker's findings are given up on after this many repairs in a row that leave no fewer.
const int kCheckPatience = tune("CHECKS", 6);

/// Adds the time since the last lap to a stage.
class Stopwatch {
 public:
  explicit Stopwatch(std::vector<StageTime>& stages) : stages_(stages) {}

  void lap(const std::string& name) {
    auto stage = std::ranges::find(stages_, name, &StageTime::name);
    if (stage == stages_.end()) stage = stages_.insert(stage, {name, 0});
    const auto now = std::chrono::steady_clock::now();
    stage->seconds += std::chrono::duration<double>(now - last_).count();
    if (tune("CPU", 0)) fprintf(stderr, "cpu %.2f %s\n", clock() / 1e6, name.c_str());
    last_ = now;
  }

 private:
  std::vector<StageTime>& stages_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

std::string_view stageOf(Phase phase) {
  if (phase == Phase::kGrow) return "connect";
  return phase == Phase::kRepair ? "repair" : "polish";
}

/// Where the router's own wires are at fault. Of two nets, `turn` picks the one that gives way.
std::vector<Complaint> complaintsOf(const Verdict& verdict, const Routing& routing, int turn) {
  const auto isOurs = [&routing](const Shape& shape) {
    return shape.kind == ShapeKind::kRouted && !routing[NetId{shape.owner}].empty();
  };
  std::vector<Complaint> complaints;
  for (const Violation& violation : verdict.violations) {
    if (violation.kind == ViolationKind::kOpen) continue;
    const bool firstGoes = isOurs(violation.first) && (turn % 2 == 0 || !isOurs(violation.second));
    const Shape& shape = firstGoes ? violation.first : violation.second;
    if (!isOurs(shape)) continue;
    const Point at = clamped(violation.box.centre(), shape.box);
    complaints.push_back({NetId{shape.owner}, shape.layer, at, true});
  }
  return complaints;
}

/// Violations weigh more than any number of antennas.
std::pair<size_t, size_t> faultsOf(const Verdict& verdict) {
  return {verdict.violations.size(), verdict.antennas.size()};
}

/// Has the exact checker judge the routes, and reroutes where it objects, which covers the rules
/// that negotiation does not model. Keeps the best routing that it has seen.
void checkAndMend(const Checker& checker, const Problem& problem, AntennaHops hops, Engine& engine, Negotiator& negotiator,
                  Stopwatch& stopwatch, RouteResult& result) {
  for (int turn = 0, sinceGain = 0; sinceGain < kCheckPatience; ++turn, ++sinceGain) {
    Routing routing = wiringOf(problem, negotiator.best());
    Verdict verdict = checker.check(routing);
    std::vector<Complaint> complaints = complaintsOf(verdict, routing, turn);
    std::ranges::copy(hops.fenceIn(verdict.antennas, routing), std::back_inserter(complaints));
    engine.setFences(hops.fences());
    if (tune("V", 0)) fprintf(stderr, "check %zu antennas %zu\n", verdict.violations.size(), verdict.antennas.size());
    if (turn == 0 || faultsOf(verdict) < faultsOf(result.verdict)) {
      result.routing = std::move(routing);
      result.verdict = std::move(verdict);
      sinceGain = 0;
    }
    stopwatch.lap("check");
    if (complaints.empty() || !negotiator.isNearlySettled()) return;
    negotiator.repair(std::move(complaints));
    stopwatch.lap("repair");
  }
}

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
  if (tune("V", 0)) { int h[5]{}, nv = 0; for (auto& t : problem.access.terminals) { ++h[std::min(t.accessCount, 4)]; nv += problem.access.points[t.firstAccess].via < 0; }
    fprintf(stderr, "terminals %zu aps %zu with 1:%d 2:%d 3:%d novia %d cells %ld\n", problem.access.terminals.size(), problem.access.points.size(), h[1], h[2], h[3], nv, problem.grid.cellCount()); }
  problem.order = orderNets(design, problem.grid, problem.access, problem.obstacles);
  stopwatch.lap("order");
  Backend& device = backend();
  stopwatch.lap("wait for back end");
  // While a GPU routes, the host is free to prepare the checker.
  auto checker = std::async(device.name() == "cpu" ? std::launch::deferred : std::launch::async,
                            [&design, &fixed, threads = omp_get_max_threads()] {
                              omp_set_num_threads(threads);
                              return std::make_unique<const Checker>(design, fixed);
                            });
  Engine engine(problem, device, options.verify);
  stopwatch.lap("obstacles");

  Negotiator negotiator(engine, problem.grid.pitch(), [&](Phase phase, int32_t round, const RoundResult& r) {
    if (tune("V", 0) && round % tune("V", 0) == 0) fprintf(stderr, "  %s %d wait %d searches %d commits %d conflicts %d\n", stageOf(phase).data(), round, r.waitingNets, r.searches, r.commits, r.conflicts);
    if (options.onProgress) options.onProgress({stageOf(phase), round, phase == Phase::kRepair ? r.conflicts : r.waitingNets});
    return !options.shouldStop || !options.shouldStop();
  });
  negotiator.grow();
  stopwatch.lap("connect");
  negotiator.repair();
  stopwatch.lap("repair");
  for (int sweep = 0; sweep < kPolishSweeps; ++sweep) negotiator.polish();
  stopwatch.lap("polish");
  checkAndMend(*checker.get(), problem, AntennaHops(design, problem.grid), engine, negotiator, stopwatch, result);

  result.wasStopped = negotiator.isStopped();
  result.passes = negotiator.rounds();
  result.searches = engine.searches();
  result.verifiedSearches = engine.verifiedSearches();
  return result;
}

}  // namespace mikami
