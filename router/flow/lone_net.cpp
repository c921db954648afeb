#include "router/flow/lone_net.hpp"

#include <utility>

namespace mikami {

Design withOnlyOneNetToRoute(Design design, NetId net) {
  Net& lone = design.nets[net];
  lone.wiring.wires.resize(lone.fixed.wires);
  lone.wiring.vias.resize(lone.fixed.vias);
  lone.wiring.patches.resize(lone.fixed.patches);
  for (Net& other : design.nets) {
    if (&other == &lone) continue;
    other.specialPins.insert(other.specialPins.end(), other.pins.begin(), other.pins.end());
    other.pins.clear();
  }
  return design;
}

GridBenchmark withOnlyOneNetToRoute(GridBenchmark benchmark, const GridRouting& routing,
                                    NetId net) {
  const auto block = [&benchmark](GridCell cell) {
    if (!cell.isVia()) benchmark.costs[benchmark.indexOf(cell)] = GridBenchmark::kBlocked;
  };
  for (int32_t other = 0; other < std::ssize(benchmark.nets); ++other) {
    if (other == indexOf(net)) continue;
    GridNet& ends = benchmark.nets[other];
    block(ends.from);
    block(std::exchange(ends.to, ends.from));
    std::ranges::for_each(routing[other], block);
  }
  return benchmark;
}

}  // namespace mikami
