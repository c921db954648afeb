#pragma once

#include <cstdint>

#include "router/grid/grid.hpp"
#include "router/search/strategy.hpp"

namespace mikami {

/// Labels and cell indices are 32 bits, and a window of this size takes 2 GB.
inline constexpr int64_t kMostWindowCells = int64_t{1} << 28U;

/// So many cells or labels move as one word of 16 bytes, on a multiple of which a window starts.
inline constexpr int kCellsPerQuad = 4;
MIKAMI_HD constexpr int64_t inQuads(int64_t cells) {
  return (cells + kCellsPerQuad - 1) & -kCellsPerQuad;
}

inline constexpr int kLinesPerWord = 32;
/// The sets of lines that a search keeps; see `LineQueue`.
inline constexpr int kLineSets = 7;

inline constexpr int kCellsPerCacheLine = 32;
/// Rounds a number of cells up to whole lines of a GPU's cache.
template <class Number>
MIKAMI_HD constexpr Number inCacheLines(Number cells) {
  return (cells + kCellsPerCacheLine - 1) & -kCellsPerCacheLine;
}

/// How a window is stored. Padding keeps the order of cells, and so has no say in a tie.
struct WindowLayout {
  StateMemory memory = StateMemory::kLinear;
  /// A plain grid prices cells and bends, for which each cell needs a second label.
  bool isPlain = false;

  /// From one row to the next, in cells.
  [[nodiscard]] MIKAMI_HD int strideFor(int width) const {
    if (memory == StateMemory::kPitched) return inCacheLines(width);
    // At an odd stride, the cells of a column lie in different banks of shared memory.
    return memory == StateMemory::kShared && width > 0 ? width | 1 : width;
  }
};

/// The size of a window, from which a back end allocates its memory.
struct WindowSize {
  WindowLayout layout;
  int64_t cells = 0;  ///< With the padding.
  int32_t columnLines = 0;
  int32_t rowLines = 0;

  MIKAMI_HD void add(int width, int height) {
    cells += int64_t{layout.strideFor(width)} * height;
    columnLines += (width + kLinesPerWord - 1) & -kLinesPerWord;
    rowLines += (height + kLinesPerWord - 1) & -kLinesPerWord;
  }
  /// A bit for every column and every row.
  [[nodiscard]] MIKAMI_HD int lineSetWords() const {
    return (columnLines + rowLines) / kLinesPerWord;
  }
  [[nodiscard]] MIKAMI_HD int lineListWords() const { return std::max(columnLines, rowLines); }
  [[nodiscard]] MIKAMI_HD int lineWords() const {
    return kLineSets * lineSetWords() + lineListWords();
  }
  /// Of the cells, or of their labels: whole quads.
  [[nodiscard]] MIKAMI_HD int64_t arrayWords() const { return inQuads(cells); }
  /// What a search writes: the labels, then the sets and the list of lines.
  [[nodiscard]] MIKAMI_HD int64_t searchWords() const {
    return (layout.isPlain ? 2 : 1) * arrayWords() + lineWords();
  }
  /// The cells, and then that.
  [[nodiscard]] MIKAMI_HD int64_t words() const { return arrayWords() + searchWords(); }
};

/// All members of the group call it, and each looks up some of the layers.
template <class Group = SerialTeam>
MIKAMI_HD WindowSize windowSize(const Grid& grid, const Box& box, WindowLayout layout = {},
                                const Group& group = {}) {
  WindowSize size{layout};
  MIKAMI_ROLLED
  for (int first = 0; first < grid.layerCount; first += group.size()) {
    const GridLayer& layer = grid.layers[std::min(first + group.lane(), grid.layerCount - 1)];
    const int width = layer.x.within(box.xlo, box.xhi).size();
    const int height = layer.y.within(box.ylo, box.yhi).size();
    MIKAMI_ROLLED
    for (int lane = 0; lane < std::min(group.size(), grid.layerCount - first); ++lane)
      size.add(group.from(lane, width), group.from(lane, height));
  }
  return size;
}

}  // namespace mikami
