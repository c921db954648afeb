#pragma once

#include <string_view>
#include <vector>

#include "router/model/grid_benchmark.hpp"

namespace mikami {

enum class GridFault : uint8_t {
  kOpen,     ///< The path is empty, or does not end at the net's two pins.
  kGap,      ///< It jumps, or changes layer without a via.
  kBlocked,  ///< It uses a blocked cell that is not its pin.
  kShort,    ///< It uses a cell or a pin of another net.
  kLoop,     ///< It uses a cell twice.
};

std::string_view nameOf(GridFault fault);

struct GridViolation {
  GridFault fault = GridFault::kOpen;
  GridCell at;
  int32_t net = 0;     ///< Into `GridBenchmark::nets`.
  int32_t other = -1;  ///< The other net of a short.
};

struct GridVerdict {
  std::vector<GridViolation> violations;
  int64_t routedNets = 0;  ///< Those that have no violation of their own.
  int64_t cells = 0;
  int64_t bends = 0;
  int64_t vias = 0;
  int64_t cost = 0;  ///< Of all cells, bends and vias. A pin on a blocked cell costs 1.

  [[nodiscard]] bool isClean() const { return violations.empty(); }
};

/// Judges paths from scratch. Their cells must lie within the grid.
GridVerdict checkGrid(const GridBenchmark& benchmark, const GridRouting& routing);

}  // namespace mikami
