#pragma once

#include "router/model/design.hpp"
#include "router/model/grid_benchmark.hpp"

// Problems in which one net is to be routed anew, and all else is in its way.

namespace mikami {

/// The net loses its wiring, unless that is fixed. No other net has pins left to connect.
Design withOnlyOneNetToRoute(Design design, NetId net);

/// The pins and paths of the other nets are blocked. Each keeps its number, and has only one pin.
GridBenchmark withOnlyOneNetToRoute(GridBenchmark benchmark, const GridRouting& routing, NetId net);

}  // namespace mikami
