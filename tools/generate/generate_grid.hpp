#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "router/model/grid_benchmark.hpp"

namespace mikami {

/// A part of a netlist, whose pins are up to `longest` cells apart along x and y together.
struct LengthShare {
  int32_t longest = 0;
  int32_t weight = 0;
};

/// Above this, the free cells of the two layers begin to fall apart into islands.
inline constexpr int32_t kMaxObstaclePercent = 50;

struct GridOptions {
  int32_t width = 0;
  int32_t height = 0;
  std::optional<int32_t> nets;  ///< By default, as many as leave the grid easy to route.
  int32_t obstaclePercent = 10;
  std::vector<LengthShare> lengths{{32, 60}, {128, 30}, {512, 10}};
  uint64_t seed = 1;
};

// These three throw `InputError`.

/// Sets the width and the height from `WIDTHxHEIGHT`, or from one number for a square.
void parseGridSize(std::string_view text, GridOptions& options);
/// `LONGEST:WEIGHT,...`.
std::vector<LengthShare> parseLengthShares(std::string_view text);

/// Cells of cost 1, with rectangles blocked on either layer. The same on every machine.
GridBenchmark generateGrid(const GridOptions& options);

}  // namespace mikami
