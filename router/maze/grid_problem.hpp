#pragma once

#include "router/model/grid_benchmark.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// A benchmark as negotiation sees it: two layers whose wires clash only where they share a cell,
/// and a terminal with one access point for each pin.
Problem gridProblem(const GridBenchmark& benchmark, const Strategy& strategy);

/// The benchmark's penalties, and as the pitch, about what a way round another net costs.
CostModel gridCosts(const GridBenchmark& benchmark);

/// The path of each net that its tree connects. Paths may still cross each other.
GridRouting gridPaths(const GridBenchmark& benchmark, const Forest& forest);

}  // namespace mikami
