#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Turns the trees into wires, vias and patches.
Routing wiringOf(const Problem& problem, const Forest& forest);

/// Brings a routing up to date where these trees have changed. Returns what their nets had, sorted
/// by net.
std::vector<OldWiring> rewire(const Problem& problem, const Forest& forest,
                              std::span<const NetId> trees, Routing& routing);

}  // namespace mikami
