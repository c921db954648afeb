#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/nomination.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Where the router's own wires are at fault. Of two nets, `turn` picks the one that gives way.
std::vector<Complaint> complaintsOf(std::span<const Violation> violations, const Routing& routing,
                                    int turn);

/// The violations that another route might avoid: all but those between a fixed shape and the way
/// into a pin that has no legal one.
std::vector<Violation> avoidable(std::span<const Violation> violations, const Problem& problem);

}  // namespace mikami
