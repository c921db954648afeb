#pragma once

#include "io/view/scene.hpp"
#include "router/maze/grid_checker.hpp"
#include "router/model/design.hpp"

namespace mikami::view {

/// A grid benchmark and its paths, drawn as a layout. The layers are named `1` and `2`, and the
/// nets by their numbers.
Design layoutOf(const GridBenchmark& benchmark, const GridRouting& routing);

/// `layout` is `layoutOf` the benchmark.
Scene sceneOf(const GridBenchmark& benchmark, const Design& layout, const GridVerdict& verdict);

/// Takes the replay of a grid's net from cells to the coordinates of its layout.
NetReplay inLayout(NetReplay replay);

}  // namespace mikami::view
