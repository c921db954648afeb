#pragma once

#include "router/grid/grid.hpp"

namespace mikami {

/// Divides the die into squares, for finding shapes by place.
struct Tiling {
  Box die;
  int32_t shift = 0;
  int32_t columns = 0;
  int32_t rows = 0;

  /// The tiles that a box touches. What lies outside the die belongs to the tiles at its edge.
  struct Span {
    IndexRange columns;
    IndexRange rows;
    int32_t stride = 0;

    [[nodiscard]] MIKAMI_HD int count() const { return columns.size() * rows.size(); }
    [[nodiscard]] MIKAMI_HD int tile(int number) const {
      return (rows.first + number / columns.size()) * stride + columns.first +
             number % columns.size();
    }
  };

  /// Tiles with about this side, or larger ones if there would be more than `mostTiles`.
  static Tiling of(const Box& die, Coord side, int64_t mostTiles) {
    for (int32_t shift = 0;; ++shift) {
      const Tiling tiling{die, shift, (die.dx() >> shift) + 1, (die.dy() >> shift) + 1};
      if ((Coord{1} << shift) >= side && int64_t{tiling.columns} * tiling.rows <= mostTiles) {
        return tiling;
      }
    }
  }

  [[nodiscard]] MIKAMI_HD int count() const { return columns * rows; }
  [[nodiscard]] MIKAMI_HD Span span(const Box& box) const {
    const Point low = clamped(box.low(), die) - die.low();
    const Point high = clamped(box.high(), die) - die.low();
    return {
        {low.x >> shift, (high.x >> shift) + 1}, {low.y >> shift, (high.y >> shift) + 1}, columns};
  }
  /// Numbers the tiles of all layers.
  [[nodiscard]] MIKAMI_HD int bin(LayerId layer, int tile) const {
    return indexOf(layer) * count() + tile;
  }
};

}  // namespace mikami
