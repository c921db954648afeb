#pragma once

#include <array>
#include <cstdint>

#include "router/grid/grid.hpp"
#include "router/search/cost.hpp"

namespace mikami {

/// A cell of a window.
struct Place {
  int32_t layer = 0;
  int32_t column = 0;
  int32_t row = 0;
};

/// The steps from a cell. Trace-back tries them in this order.
enum class Move : uint8_t { kWest, kEast, kSouth, kNorth, kDown, kUp };
inline constexpr int kMoveCount = 6;

/// A cell where a path may start or end by entering a pin, at a price.
struct Gate {
  int32_t cell = 0;
  Cost cost = 0;
  int32_t access = 0;
  int32_t node = 0;
  bool isTarget = false;
};

/// What a search knows of a cell: its cost from the source times two, plus one while the line
/// probes have yet to follow its vias.
using Label = uint32_t;
inline constexpr Label kUnreached = kUnreachable << 1U;
MIKAMI_HD constexpr Cost costOf(Label label) { return label >> 1U; }
MIKAMI_HD constexpr Label labelOf(Cost cost) { return cost << 1U; }

/// A path's cost above the cell where it ends. The least is the answer of a search, which breaks
/// ties by the cell's index.
using Arrival = uint64_t;
MIKAMI_HD constexpr Arrival arrivalOf(Cost cost, int cell) {
  return (Arrival{cost} << 32U) | static_cast<uint32_t>(cell);
}
inline constexpr Arrival kNoArrival = arrivalOf(kUnreachable, 0);
MIKAMI_HD constexpr Cost arrivalCost(Arrival arrival) { return static_cast<Cost>(arrival >> 32U); }
MIKAMI_HD constexpr int arrivalCell(Arrival arrival) { return static_cast<int>(arrival); }

/// The part of one grid layer that lies in a window, stored row by row.
struct WindowLayer {
  IndexRange columns;  ///< In the grid.
  IndexRange rows;
  int32_t width = 0;
  int32_t height = 0;
  int32_t firstCell = 0;
  int32_t firstColumnLine = 0;  ///< Numbers the lines of all layers; multiples of 32.
  int32_t firstRowLine = 0;
  uint32_t eastRate = 0;
  uint32_t northRate = 0;
  const Coord* xs = nullptr;  ///< These tables start at the window's first column or row.
  const Coord* ys = nullptr;
  const int32_t* columnAbove = nullptr;
  const int32_t* columnBelow = nullptr;
  const int32_t* rowAbove = nullptr;
  const int32_t* rowBelow = nullptr;
};

/// The size of a window, from which a back end allocates its memory.
struct WindowSize {
  int64_t cells = 0;
  int32_t columnLines = 0;
  int32_t rowLines = 0;

  MIKAMI_HD void add(int width, int height) {
    constexpr int kLinesPerWord = 32;
    cells += int64_t{width} * height;
    columnLines += (width + kLinesPerWord - 1) & -kLinesPerWord;
    rowLines += (height + kLinesPerWord - 1) & -kLinesPerWord;
  }
  /// Cells, labels, and two masks with a bit for every line.
  [[nodiscard]] MIKAMI_HD int64_t words() const {
    return 2 * cells + (columnLines + rowLines) / 16;
  }
};

MIKAMI_HD inline WindowSize windowSize(const Grid& grid, const Box& box) {
  WindowSize size;
  for (int l = 0; l < grid.layerCount; ++l) {
    size.add(grid.layers[l].x.within(box.xlo, box.xhi).size(),
             grid.layers[l].y.within(box.ylo, box.yhi).size());
  }
  return size;
}

/// One search: its own copy of the cells within a box, with the source and the target marked.
/// This is the graph that all searches share.
struct Window {
  std::array<WindowLayer, kMaxGridLayers> layers;
  int32_t layerCount = 0;
  WindowSize size;
  CostModel costs;
  Cell* cells = nullptr;
  Label* labels = nullptr;
  uint32_t* lineMasks = nullptr;
  const Gate* gates = nullptr;
  int32_t gateCount = 0;
  Box targetBox;  ///< Holds every target cell, as do the two layers below.
  int32_t targetLowest = 0;
  int32_t targetHighest = 0;
  Arrival best = kNoArrival;

  /// Lays the window out in `memory`, which has `windowSize(grid, box).words()` words.
  MIKAMI_HD void frame(const Grid& grid, const Box& box, uint32_t* memory) {
    layerCount = grid.layerCount;
    size = {};
    for (int l = 0; l < layerCount; ++l) {
      const GridLayer& from = grid.layers[l];
      const IndexRange columns = from.x.within(box.xlo, box.xhi);
      const IndexRange rows = from.y.within(box.ylo, box.yhi);
      layers[l] = {columns,
                   rows,
                   columns.size(),
                   rows.size(),
                   static_cast<int32_t>(size.cells),
                   size.columnLines,
                   size.rowLines,
                   from.eastRate,
                   from.northRate,
                   from.x.at + columns.first,
                   from.y.at + rows.first,
                   from.x.above + columns.first,
                   from.x.below + columns.first,
                   from.y.above + rows.first,
                   from.y.below + rows.first};
      size.add(columns.size(), rows.size());
    }
    cells = memory;
    labels = memory + size.cells;
    lineMasks = labels + size.cells;
    best = kNoArrival;
  }

  [[nodiscard]] MIKAMI_HD int cellCount() const { return static_cast<int>(size.cells); }
  [[nodiscard]] MIKAMI_HD int indexOf(Place p) const {
    return layers[p.layer].firstCell + p.row * layers[p.layer].width + p.column;
  }
  /// The index of the cell that has this column and row in the grid.
  [[nodiscard]] MIKAMI_HD int indexOfGridCell(int layer, int column, int row) const {
    return indexOf({layer, column - layers[layer].columns.first, row - layers[layer].rows.first});
  }
  [[nodiscard]] MIKAMI_HD Place placeOf(int index) const {
    int l = layerCount - 1;
    while (layers[l].firstCell > index) --l;
    const int offset = index - layers[l].firstCell;
    return {l, offset % layers[l].width, offset / layers[l].width};
  }
  [[nodiscard]] MIKAMI_HD Point pointOf(Place p) const {
    return {layers[p.layer].xs[p.column], layers[p.layer].ys[p.row]};
  }

  /// The cost of a move from the cell `index` at `from`, which is the same both ways, and the
  /// place where it leads.
  MIKAMI_HD Cost step(Place from, int index, Move move, Place& to) const {
    const WindowLayer& layer = layers[from.layer];
    to = from;
    if (move == Move::kWest || move == Move::kEast) {
      const int back = move == Move::kWest ? 1 : 0;
      const int left = from.column - back;
      if (layer.eastRate == 0 || left < 0 || left + 1 >= layer.width) return kUnreachable;
      to.column = left + 1 - back;
      return costs.wire(cells[index - back], Element::kEast, layer.xs[left], layer.xs[left + 1],
                        layer.eastRate);
    }
    if (move == Move::kSouth || move == Move::kNorth) {
      const int back = move == Move::kSouth ? 1 : 0;
      const int low = from.row - back;
      if (layer.northRate == 0 || low < 0 || low + 1 >= layer.height) return kUnreachable;
      to.row = low + 1 - back;
      return costs.wire(cells[index - back * layer.width], Element::kNorth, layer.ys[low],
                        layer.ys[low + 1], layer.northRate);
    }
    const bool up = move == Move::kUp;
    const int column = (up ? layer.columnAbove : layer.columnBelow)[from.column];
    const int row = (up ? layer.rowAbove : layer.rowBelow)[from.row];
    if ((column | row) < 0) return kUnreachable;
    const int next = from.layer + (up ? 1 : -1);
    to = {next, column - layers[next].columns.first, row - layers[next].rows.first};
    const Cell there = cells[indexOf(to)];
    return up ? costs.viaBetween(cells[index], there) : costs.viaBetween(there, cells[index]);
  }

  /// The cheapest gate of the source or the target at a cell; null if it has none.
  [[nodiscard]] MIKAMI_HD const Gate* gateAt(int index, bool isTarget) const {
    if ((cells[index] & cell::kPinGate) == 0) return nullptr;
    const Gate* found = nullptr;
    for (const Gate* gate = gates; gate != gates + gateCount; ++gate) {
      if (gate->cell != index || gate->isTarget != isTarget) continue;
      if (found == nullptr || gate->cost < found->cost ||
          (gate->cost == found->cost && gate->access < found->access)) {
        found = gate;
      }
    }
    return found;
  }

  /// What it costs to leave the source, or to join the target, at a cell.
  [[nodiscard]] MIKAMI_HD Cost endCost(int index, bool isTarget) const {
    if ((cells[index] & (isTarget ? cell::kTargetLine : cell::kSourceLine)) != 0) return 0;
    const Gate* gate = gateAt(index, isTarget);
    return gate != nullptr ? gate->cost : kUnreachable;
  }

  // Lower bounds on the cost left to the target. No step lowers their sum by more than it costs.
  [[nodiscard]] MIKAMI_HD Cost leftAlong(Coord at, Coord low, Coord high) const {
    return costs.length(std::min(at, high), std::max(at, low));
  }
  [[nodiscard]] MIKAMI_HD Cost leftInX(Coord x) const {
    return leftAlong(x, targetBox.xlo, targetBox.xhi);
  }
  [[nodiscard]] MIKAMI_HD Cost leftInY(Coord y) const {
    return leftAlong(y, targetBox.ylo, targetBox.yhi);
  }
  [[nodiscard]] MIKAMI_HD Cost leftInLayers(int layer) const {
    return costs.via * std::max(std::max(targetLowest - layer, layer - targetHighest), 0);
  }
  [[nodiscard]] MIKAMI_HD Cost leftFrom(Place p) const {
    const Point at = pointOf(p);
    return leftInX(at.x) + leftInY(at.y) + leftInLayers(p.layer);
  }
};

}  // namespace mikami
