#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Turns the trees into wires, vias and patches.
Routing wiringOf(const Problem& problem, const Forest& forest);

/// Tells, by a hash for each tree, whether it has changed.
std::vector<uint64_t> signaturesOf(const Forest& forest);

/// Brings a routing up to date where the trees have changed since `signatures` were taken. Returns
/// what those nets had, sorted by net.
std::vector<OldWiring> rewire(const Problem& problem, const Forest& forest,
                              std::span<const uint64_t> signatures, Routing& routing);

}  // namespace mikami
