#pragma once

#include <cstring>

#include "router/search/window_memory.hpp"

// How a team writes all cells of a window.

namespace mikami {

/// Cells of a window's source that lie together in memory.
struct CellRun {
  /// A run keeps its row step up to the next multiple of this many rows of the grid.
  static constexpr int kRows = 8;
  static_assert(GridLayer::kBlockSide % kRows == 0);

  const Cell* first;
  int columns;  ///< So many follow each other along the row.
  int rowStep;  ///< To the next row.
};

/// On a GPU: neighbouring lanes take neighbouring columns, and each has eight rows in flight. One
/// loop runs over all layers, so that the small ones do not wait for memory one after the other.
template <class Team, class Source>
MIKAMI_HD void fillByStrips(const Team& team, const Window& window, Source source) {
  const auto stripsOf = [&window](int l) {
    const WindowLayer& layer = window.layers[l];
    const uint32_t first = layer.rows.first;
    const auto bands = static_cast<int>(
        (first % CellRun::kRows + layer.height + CellRun::kRows - 1) / CellRun::kRows);
    return layer.height > 0 ? layer.stride * bands : 0;
  };
  for (int l = 0, strip = team.lane();; strip += team.size()) {
    for (; l < window.layerCount && strip >= stripsOf(l); ++l) strip -= stripsOf(l);
    if (l == window.layerCount) return;
    const WindowLayer& layer = window.layers[l];
    const int stride = layer.stride;
    const int column = strip % stride;
    const int aligned = strip / stride * CellRun::kRows - layer.rows.first % CellRun::kRows;
    const int first = std::max(aligned, 0);
    const int last = std::min(aligned + CellRun::kRows, layer.height) - first - 1;
    const Cell kept = column < layer.width ? ~Cell{0} : 0;
    const CellRun from = source(l, std::min(column, layer.width - 1), first);
    // A short strip copies its last row again, which is cheaper than not to.
    std::array<Cell, CellRun::kRows> words;
    for (int i = 0; i < CellRun::kRows; ++i)
      words[i] = from.first[int64_t{std::min(i, last)} * from.rowStep];
    Cell* to = window.cells + window.indexOf({l, column, first});
    for (int i = 0; i < CellRun::kRows; ++i)
      to[int64_t{std::min(i, last)} * stride] = words[i] & kept;
  }
}

/// Copies by fours, the last of which overlaps the one before: rows are too short for `memcpy`.
MIKAMI_HD inline void copyCells(const Cell* __restrict from, int count, Cell* __restrict to) {
  constexpr int kCells = 4;
  if (count < kCells) {
    for (const int k : {0, count / 2, count - 1}) to[k] = from[k];
    return;
  }
  for (int k = 0; k < count; k += kCells) {
    const int first = std::min(k, count - kCells);
    std::memcpy(to + first, from + first, kCells * sizeof(Cell));
  }
}

/// On the CPU: a run's rows follow each other in memory, and all are of one length.
template <class Source>
MIKAMI_HD void fillByRuns(const Window& window, Source source) {
  for (int l = 0; l < window.layerCount; ++l) {
    const WindowLayer layer = window.layers[l];
    for (int row = 0; row < layer.height;) {
      const int rows =
          std::min(CellRun::kRows - (layer.rows.first + row) % CellRun::kRows, layer.height - row);
      Cell* to = window.cells + layer.firstCell + row * layer.stride;
      for (int column = 0; column < layer.width;) {
        const CellRun run = source(l, column, row);
        const int count = std::min(run.columns, layer.width - column);
        for (int i = 0; i < rows; ++i) {
          copyCells(run.first + i * run.rowStep, count, to + i * layer.stride + column);
        }
        column += count;
      }
      for (int column = layer.width; column < layer.stride; ++column) {
        for (int i = 0; i < rows; ++i) to[i * layer.stride + column] = 0;
      }
      row += rows;
    }
  }
}

/// `source(layer, column, row)` gives the `CellRun` from a place of the window.
template <class Team, class Source>
MIKAMI_HD void fillWindow([[maybe_unused]] const Team& team, const Window& window, Source source) {
  if constexpr (HasWarps<Team>) {
    fillByStrips(team, window, source);
  } else {
    fillByRuns(window, source);
  }
}

/// Copies the grid's cells into the window.
template <class Team>
MIKAMI_HD void fillFromGrid(const Team& team, const Window& window, const Grid& grid) {
  fillWindow(team, window, [&](int l, int column, int row) {
    constexpr int kSide = GridLayer::kBlockSide;
    column += window.layers[l].columns.first;
    row += window.layers[l].rows.first;
    return CellRun{grid.cells + grid.layers[l].cellIndex(column, row),
                   kSide - (column & (kSide - 1)), kSide};
  });
}

/// Gives each cell of a plain grid its price: its own cost, and what negotiation adds. `cellCosts`
/// is by layer, row and column, and negative where a cell is blocked to all but a gate's net.
template <class Team>
MIKAMI_HD void pricePlainCells(const Team& team, const Window& window, const Grid& grid,
                               const int16_t* cellCosts) {
  constexpr Cell kMarks = ~(cell::kInGuide - 1);
  const CostModel costs = window.costs;
  for (int l = 0; l < window.layerCount; ++l) {
    const WindowLayer layer = window.layers[l];
    // Whatever uses a cell presses on the pad of its via.
    const Element pad = l == 0 ? Element::kUp : Element::kDown;
    for (const int row : groupShare(team, layer.height)) {
      const int64_t gridRow = int64_t{l} * grid.layers[l].y.count + layer.rows.first + row;
      const int16_t* own = cellCosts + gridRow * grid.layers[l].x.count + layer.columns.first;
      Cell* cells = window.cells + window.indexOf({l, 0, row});
      for (const int column : share(team.group(), layer.width)) {
        const Cell word = cells[column];
        const Cost price = std::max(int{own[column]}, 1) + costs.penalty(word, pad);
        const bool isWall = own[column] < 0 && (word & cell::kPinGate) == 0;
        cells[column] = (word & kMarks) | std::min(price, Cost{plain::kMaxPrice}) |
                        (isWall ? plain::kWall : 0) |
                        (cell::pressure(word, pad) > 0 ? plain::kTaken : 0);
      }
    }
  }
}

}  // namespace mikami
