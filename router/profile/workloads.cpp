#include "router/profile/workloads.hpp"

#include "router/maze/route_grid.hpp"

namespace mikami {

Workload workloadOf(const Design& design, LayerId lowest, LayerId highest) {
  Workload workload{design.name, "um", {}, {}, {}};
  for (const Net& net : design.nets) {
    Box box = emptyBox();
    for (const PinRef pin : net.pins) {
      for (const LayerBox& shape : shapesOf(design, pin))
        box = hull(box, placed(design, pin, shape.box));
    }
    if (net.pins.size() < 2 || box.xlo > box.xhi) continue;
    workload.netLengths.add((int64_t{box.dx()} + box.dy()) / design.tech.unitsPerMicron);
  }
  workload.route = [&design, lowest, highest](RouteOptions options, Backend& backend) {
    options.lowest = lowest;
    options.highest = highest;
    const RouteResult result = routeDesign(design, options, [&]() -> Backend& { return backend; });
    RoutingRow row;
    row.effort = static_cast<const RouteEffort&>(result);
    row.violations = std::ssize(result.verdict.violations);
    for (const Wiring& wiring : result.routing) {
      for (const Wire& wire : wiring.wires) row.length += manhattan(wire.from, wire.to);
      row.vias += std::ssize(wiring.vias);
    }
    row.length /= design.tech.unitsPerMicron;
    return row;
  };
  return workload;
}

Workload workloadOf(const GridBenchmark& benchmark, const std::string& name) {
  Workload workload{name, "cells", {}, kGridStrategy, {}};
  for (const auto& [id, from, to] : benchmark.nets) {
    workload.netLengths.add(std::abs(from.x - to.x) + std::abs(from.y - to.y));
  }
  workload.route = [&benchmark](const RouteOptions& options, Backend& backend) {
    const GridResult result = routeGrid(benchmark, options, [&]() -> Backend& { return backend; });
    const GridVerdict& verdict = result.verdict;
    return RoutingRow{{},
                      0,
                      static_cast<const RouteEffort&>(result),
                      static_cast<double>(verdict.cells),
                      verdict.vias,
                      verdict.cost,
                      std::ssize(verdict.violations)};
  };
  return workload;
}

}  // namespace mikami
