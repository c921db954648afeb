#pragma once

#include <string>

#include "router/maze/route_grid.hpp"

namespace mikami {

GridBenchmark parsedGrid(const std::string& grid, const std::string& netlist);

/// Made from a seed: sides that are no multiples of 32, obstacles, uneven costs and penalties.
GridBenchmark randomBenchmark(uint64_t seed);

/// One net, and walls across both layers whose gaps are at the top and the bottom in turn. Its only
/// way has two bends for each wall.
GridBenchmark serpentine(int walls, int height);

/// With every search verified.
GridResult routeGridOn(Backend& backend, const GridBenchmark& benchmark,
                       const std::string& settings = "");

}  // namespace mikami
