#pragma once

#include "io/view/scene.hpp"
#include "router/maze/grid_checker.hpp"
#include "router/model/design.hpp"

namespace mikami::view {

/// Coordinates for each cell of a grid: enough to draw a wire, a via and a pin within one.
inline constexpr Coord kGridCellSide = 20;

/// A grid benchmark and its paths, drawn as a layout. The layers are named `1` and `2`, and the
/// nets by their numbers.
Design layoutOf(const GridBenchmark& benchmark, const GridRouting& routing);

/// `layout` is `layoutOf` the benchmark.
Scene sceneOf(const GridBenchmark& benchmark, const Design& layout, const GridVerdict& verdict);

}  // namespace mikami::view
