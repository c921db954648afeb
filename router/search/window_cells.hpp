#pragma once

#include "router/search/line.hpp"

// How a team writes all cells of a window.

namespace mikami {

/// Fills one layer. `source(column, row)` points to a cell, by its place in the window; the next
/// `run(column)` cells of its row follow it in memory.
template <class Team, class Source, class Run>
MIKAMI_HD void fillLayer(const Team& team, const Window& window, int l, Source source, Run run) {
  const WindowLayer& layer = window.layers[l];
  const int width = layer.width;
  const int height = layer.height;
  const int stride = layer.stride;
  Cell* cells = window.cells + layer.firstCell;
  if constexpr (HasWarps<Team>) {
    // Neighbouring lanes take neighbouring columns, and each has several rows in flight.
    for (const int k : share(team, stride * ((height + kCellsPerTurn - 1) / kCellsPerTurn))) {
      const int column = k % stride;
      const int first = k / stride * kCellsPerTurn;
      std::array<Cell, kCellsPerTurn> words;
      for (int i = 0; i < kCellsPerTurn; ++i) {
        words[i] = column < width && first + i < height ? *source(column, first + i) : 0;
      }
      for (int i = 0; i < kCellsPerTurn; ++i) {
        if (first + i < height) cells[(first + i) * stride + column] = words[i];
      }
    }
  } else {
    for (int row = 0; row < height; ++row, cells += stride) {
      for (int column = 0; column < width;) {
        const int count = std::min(run(column), width - column);
        const Cell* __restrict from = source(column, row);
        Cell* __restrict to = cells + column;
        for (int k = 0; k < count; ++k) to[k] = from[k];
        column += count;
      }
      if (stride > width) cells[width] = 0;
      for (int column = width + 1; column < stride; ++column) cells[column] = 0;
    }
  }
}

/// Copies the grid's cells into the window.
template <class Team>
MIKAMI_HD void fillFromGrid(const Team& team, const Window& window, const Grid& grid) {
  for (int l = 0; l < window.layerCount; ++l) {
    const GridLayer& from = grid.layers[l];
    const int firstColumn = window.layers[l].columns.first;
    const int firstRow = window.layers[l].rows.first;
    fillLayer(
        team, window, l,
        [&](int column, int row) {
          return grid.cells + from.cellIndex(firstColumn + column, firstRow + row);
        },
        [&](int column) {
          return GridLayer::kBlockSide - ((firstColumn + column) & (GridLayer::kBlockSide - 1));
        });
  }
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
        const Cost price = std::max(int{own[column]}, 1) * plain::kScale + costs.penalty(word, pad);
        const bool isWall = own[column] < 0 && (word & cell::kPinGate) == 0;
        cells[column] = (word & kMarks) | std::min(price, Cost{plain::kMaxPrice}) |
                        (isWall ? plain::kWall : 0) |
                        (cell::pressure(word, pad) > 0 ? plain::kTaken : 0);
      }
    }
  }
}

}  // namespace mikami
