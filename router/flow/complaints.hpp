#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/nomination.hpp"

namespace mikami {

/// Where the router's own wires are at fault. Of two nets, `turn` picks the one that gives way.
std::vector<Complaint> complaintsOf(std::span<const Violation> violations, const Routing& routing,
                                    int turn);

}  // namespace mikami
