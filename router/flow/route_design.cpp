#include "router/flow/route_design.hpp"

#include <bit>
#include <chrono>
#include <cstdio>

#include "router/flow/problem_builder.hpp"
#include "router/flow/wiring_builder.hpp"
#include "router/negotiate/engine.hpp"
#include "router/tune.hpp"

namespace mikami {

RouteResult routeDesign(const Design& design, const RouteOptions& options,
                        const std::function<Backend&()>& backend) {
  RouteResult result;
  auto t0 = std::chrono::steady_clock::now();
  const auto now = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - t0).count(); };
  const auto lap = [&](const char* name) { fprintf(stderr, "[%.2f cpu %.2f] %s\n", now(), clock() / 1e6, name); };
  const std::vector<Shape> fixed = flatten(design);
  Problem problem = frameProblem(design, fixed, options);
  lap("frame");
  problem.access = findPinAccess(design, fixed, problem.grid, problem.vias);
  fprintf(stderr, "terminals %zu access %zu cells %ld\n", problem.access.terminals.size(), problem.access.points.size(), problem.grid.cellCount());
  lap("access");
  problem.order = orderNets(design, problem.grid, problem.access, problem.obstacles);
  lap("order");
  Engine engine(problem, backend(), options.verify);
  lap("engine");
  const int verbose = tune("V", 0);
  const auto stats = [&](const char* name) {
    const Routing r = wiringOf(problem, engine.download());
    double wl = 0; long vias = 0;
    for (auto& w : r) { vias += w.vias.size(); for (auto& s : w.wires) wl += manhattan(s.from, s.to); }
    fprintf(stderr, "[%.2f cpu %.2f] %s passes %d searches %ld wl %.0f vias %ld\n", now(), clock() / 1e6, name, result.passes, engine.searches(), wl / design.tech.unitsPerMicron, vias);
  };
  Round round;
  round.knob = {tune("GM", 8), tune("RM", 6), tune("RR", 24), tune("PM", 6), tune("PA", 8000), tune("MF", 1), tune("RF", 4), 32};
  CostModel& c = round.costs;
  c.lengthShift = std::max(0, int(std::bit_width(uint32_t(problem.grid.pitch()))) - 8);
  const Cost p = std::max(1, problem.grid.pitch() >> c.lengthShift);
  c.via = tune("VIA", 16) * p / 4;
  c.offGuideRate = tune("OG", 1);
  c.flaw = tune("FLAW", 8) * p;
  const auto phase = [&](Phase ph, int most) {
    round.phase = ph;
    for (round.numberInPhase = 0; round.numberInPhase < most; ++round.numberInPhase) {
      const RoundResult r = engine.run(round);
      ++result.passes;
      if (verbose && round.numberInPhase % verbose == 0) fprintf(stderr, "  [%.2f] %d wait %d searches %d commits %d conflicts %d\n", now(), round.numberInPhase, r.waitingNets, r.searches, r.commits, r.conflicts);
      if (ph == Phase::kRepair ? r.conflicts == 0 : r.waitingNets == 0) return;
    }
    if (ph == Phase::kRepair) fprintf(stderr, "NOT CONVERGED\n");
  };
  const auto repair = [&] {
    c.conflict = tune("RC", 16) * p;
    c.conflictPerHistory = tune("RCH", 16) * p / 4;
    c.history = tune("RH", 4) * p / 4;
    phase(Phase::kRepair, tune("MOST", 1000));
    stats("repair");
  };
  c.conflict = tune("GC", 8) * p;
  phase(Phase::kGrow, 1 << 30);
  stats("grow");
  repair();
  for (round.sweep = 1; round.sweep <= tune("SWEEPS", 1); ++round.sweep) {
    c.conflict = tune("PC", 200) * p;
    c.conflictPerHistory = c.history = 0;
    phase(Phase::kPolish, tune("PR", 200));
    stats("polish");
    repair();
  }
  const Checker checker(design, fixed);
  for (int i = 0;; ++i) {
    result.routing = wiringOf(problem, engine.download());
    result.verdict = checker.check(result.routing);
    fprintf(stderr, "[%.2f] check %zu\n", now(), result.verdict.violations.size());
    std::vector<Complaint> complaints;
    for (const Violation& v : result.verdict.violations) {
      const Shape& s = v.first.kind == ShapeKind::kRouted && (v.second.kind != ShapeKind::kRouted || i % 2) ? v.first : v.second;
      if (v.kind != ViolationKind::kOpen && s.kind == ShapeKind::kRouted) complaints.push_back({NetId{s.owner}, s.layer, clamped(v.box.centre(), s.box), true});
    }
    if (complaints.empty() || i == tune("CHECKS", 0)) break;
    engine.complain(complaints);
    repair();
  }
  result.searches = engine.searches();
  result.verifiedSearches = engine.verifiedSearches();
  return result;
}

}  // namespace mikami
