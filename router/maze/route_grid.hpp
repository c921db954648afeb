#pragma once

#include "router/flow/route_design.hpp"
#include "router/maze/grid_checker.hpp"

namespace mikami {

struct GridResult : RouteEffort {
  GridRouting routing;  ///< Always legal: a net that found no room has an empty path.
  GridVerdict verdict;  ///< Of the checker, on `routing`.
};

/// Plain grids have no guides and no long stacks of layers, and gain nothing by corridors.
inline constexpr Strategy kGridStrategy{.boundary = Boundary::kBox};

/// Connects the nets of a plain grid by the same negotiation as a chip's.
GridResult routeGrid(const GridBenchmark& benchmark, const RouteOptions& options,
                     const std::function<Backend&()>& backend);

}  // namespace mikami
