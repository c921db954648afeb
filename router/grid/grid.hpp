#pragma once

#include <array>
#include <cstdint>

#include "router/grid/cell.hpp"
#include "router/grid/clash.hpp"
#include "router/parallel/team.hpp"

namespace mikami {

/// More layers than any process has; it sizes the tables that a search keeps in shared memory.
inline constexpr int kMaxGridLayers = 24;

/// The indices [first, stop).
struct IndexRange {
  int first = 0;
  int stop = 0;

  [[nodiscard]] MIKAMI_HD int size() const { return stop - first; }
  [[nodiscard]] MIKAMI_HD bool holds(int index) const { return first <= index && index < stop; }
};

MIKAMI_HD inline IndexRange common(IndexRange a, IndexRange b) {
  const int first = std::max(a.first, b.first);
  return {first, std::max(first, std::min(a.stop, b.stop))};
}

/// The coordinates at which one layer has cells, along x or y.
struct Axis {
  const Coord* at = nullptr;  ///< Rising.
  const int32_t* above =
      nullptr;  ///< For each, the index of the same coordinate a layer up, or -1.
  const int32_t* below = nullptr;
  const int32_t* lookup = nullptr;  ///< The first index in each stretch of `1 << lookupShift`.
  int32_t count = 0;
  int32_t lookupShift = 0;
  Coord first = 0;  ///< Copies of the two ends of `at`, which save a wait for memory.
  Coord last = 0;

  /// The first index whose coordinate is at least `value`; `count` if there is none.
  [[nodiscard]] MIKAMI_HD int firstFrom(Coord value) const {
    if (value <= first) return 0;
    if (value > last) return count;
    int index = lookup[(value - first) >> lookupShift];
    MIKAMI_ROLLED
    while (at[index] < value) ++index;
    return index;
  }
  [[nodiscard]] MIKAMI_HD IndexRange within(Coord low, Coord high) const {
    const int start = firstFrom(low);
    return {start, std::max(start, firstFrom(high + 1))};
  }
  [[nodiscard]] MIKAMI_HD int nearest(Coord value) const {
    const int next = firstFrom(value);
    if (next == 0) return 0;
    return next < count && at[next] - value < value - at[next - 1] ? next : next - 1;
  }
};

/// One routing layer: its own tracks one way, and the tracks of its two neighbours the other.
struct GridLayer {
  /// Cells are stored in squares of 32 by 32, one memory page each, so that the system allocates
  /// only the parts of the die that are used.
  static constexpr int kBlockShift = 5;
  static constexpr int kBlockSide = 1 << kBlockShift;

  Axis x;
  Axis y;
  int64_t firstCell = 0;
  LayerId layer = LayerId::kNone;
  bool isVertical = false;
  Coord halfWidth = 0;
  Coord pitch = 0;
  /// The cost of a wire east and north, in sixteenths of its length; 0 if there may be none.
  uint32_t eastRate = 0;
  uint32_t northRate = 0;
  /// Above the wire layers, the same for the few steps along a track that take a net from its pin
  /// there to a place where it can go down.
  uint32_t landingRate = 0;
  ViaFigures up;   ///< `up.via` is `kNone` on the highest layer.
  Figure downPad;  ///< Where the via from below lands; on no layer if there is none.
  /// The metal of each `Element` around its cell, less the length of a step; on no layer if the
  /// layer has no such elements.
  std::array<Figure, kElementCount> metalOf{};

  [[nodiscard]] MIKAMI_HD static int blocksFor(int cells) {
    return (cells + kBlockSide - 1) >> kBlockShift;
  }
  [[nodiscard]] MIKAMI_HD int64_t cellCount() const {
    return (int64_t{blocksFor(x.count)} * blocksFor(y.count)) << (2 * kBlockShift);
  }
  [[nodiscard]] MIKAMI_HD int64_t cellIndex(int column, int row) const {
    const int64_t block =
        int64_t{row >> kBlockShift} * blocksFor(x.count) + (column >> kBlockShift);
    return firstCell + (block << (2 * kBlockShift)) + ((row & (kBlockSide - 1)) << kBlockShift) +
           (column & (kBlockSide - 1));
  }
  [[nodiscard]] MIKAMI_HD bool carriesWires() const { return eastRate + northRate > 0; }
  /// The rate of a step for a net that may use landings.
  [[nodiscard]] MIKAMI_HD uint32_t rateWithLandings(bool east) const {
    return (east ? eastRate : northRate) + (east != isVertical ? landingRate : 0);
  }

  /// A default wire with its half-width ends.
  [[nodiscard]] MIKAMI_HD Figure bareWire(Point from, Point to) const {
    return {grown(boxOf(from, to), halfWidth), layer,
            from.x == to.x ? side::kVerticalEnds : side::kHorizontalEnds};
  }
  /// The same between two cells. Where wires cannot bend, each ends in a via's pad or a stub.
  [[nodiscard]] MIKAMI_HD Figure wire(Point from, Point to) const {
    const Figure figure = bareWire(from, to);
    return eastRate == 0 || northRate == 0 ? buried(figure, figure.ends) : figure;
  }
};

/// A view of the routing grid, in the memory of the host or the device.
struct Grid {
  const GridLayer* layers = nullptr;
  int32_t layerCount = 0;
  const FigureRules* rules = nullptr;  ///< By `LayerId`.
  Cell* cells = nullptr;

  [[nodiscard]] MIKAMI_HD const FigureRules& rulesOf(LayerId layer) const {
    return rules[indexOf(layer)];
  }
};

/// Calls `visit(column, row)` on this member's share of the cells of a layer that lie in the box.
template <class Team, class Visit>
MIKAMI_HD void forEachCellIn(const Team& team, const GridLayer& layer, const Box& box,
                             Visit visit) {
  const IndexRange columns = layer.x.within(box.xlo, box.xhi);
  const IndexRange rows = layer.y.within(box.ylo, box.yhi);
  if (columns.size() == 1) {
    for (const int row : share(team, rows.first, rows.stop)) visit(columns.first, row);
    return;
  }
  for (int row = rows.first; row < rows.stop; ++row) {
    for (const int column : share(team, columns.first, columns.stop)) visit(column, row);
  }
}

}  // namespace mikami
