#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace mikami {

/// A cell of a plain grid. Layers count from 0 here, and from 1 in the files.
struct GridCell {
  /// As the layer of an entry of a path: no cell, but the via between the two around it.
  static constexpr int32_t kVia = 2;

  int32_t layer = 0;
  int32_t x = 0;
  int32_t y = 0;

  [[nodiscard]] bool isVia() const { return layer == kVia; }
  friend bool operator==(const GridCell&, const GridCell&) = default;
};

/// Two pins to join. A pin may sit on a blocked cell, which only its own net may use.
struct GridNet {
  int32_t id = 0;
  GridCell from;
  GridCell to;
};

/// A maze-routing benchmark: two layers of cells with costs, on which wires run both ways.
struct GridBenchmark {
  static constexpr int32_t kLayers = 2;
  static constexpr int16_t kBlocked = -1;

  // With these, a window of the whole grid has 32-bit indices, and a path of 25,000 of the dearest
  // cells and bends has a 30-bit cost.
  static constexpr int32_t kMaxSide = 1 << 15;
  static constexpr int32_t kMaxCellsPerLayer = 1 << 26;
  static constexpr int32_t kMaxCost = 10'000;

  int32_t width = 0;
  int32_t height = 0;
  int32_t bendPenalty = 0;
  int32_t viaPenalty = 0;
  std::vector<int16_t> costs;  ///< By `indexOf`.
  std::vector<GridNet> nets;

  [[nodiscard]] size_t cellCount() const { return size_t{kLayers} * width * height; }
  [[nodiscard]] size_t indexOf(GridCell cell) const {
    return (static_cast<size_t>(cell.layer) * height + cell.y) * width + cell.x;
  }
  [[nodiscard]] bool isBlocked(GridCell cell) const { return costs[indexOf(cell)] == kBlocked; }
};

/// Every cell and via from one pin to the other. Empty for a net that is not routed.
using GridPath = std::vector<GridCell>;
/// A path for each of `GridBenchmark::nets`.
using GridRouting = std::vector<GridPath>;

}  // namespace mikami
