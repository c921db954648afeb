#pragma once

#include <span>

#include "router/flow/route_design.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Lays out the grid, and gathers the vias, rules and obstacles. Pin access and the net order are
/// left empty.
Problem frameProblem(const Design& design, std::span<const Shape> fixed,
                     const RouteOptions& options);

/// The fixed shapes as negotiation sees them, and the parts that the die leaves out.
RawVector<Obstacle> obstaclesOf(const Design& design, std::span<const Shape> fixed);

}  // namespace mikami
