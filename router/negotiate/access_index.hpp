#pragma once

#include "router/negotiate/state.hpp"

// The access points, sorted by their lowest layer and the tile of their centre. All are counted,
// the counts are summed, and then all are listed. The order within a bin is a matter of chance.

namespace mikami {

struct BinnedAccess {
  AccessEntry entry;
  LayerId lowest = LayerId::kNone;
  int32_t bin = 0;
};

MIKAMI_HD inline BinnedAccess binned(const State& state, int32_t id) {
  const AccessPoint& access = state.accessPoints[id];
  Box box = boxOf(access.cell);
  LayerId lowest = state.grid.layers[access.layer].layer;
  forEachAccessFigure(access, state.grid.layers, state.vias, [&](const Figure& figure) {
    box = hull(box, figure.box);
    lowest = std::min(lowest, figure.layer);
  });
  const int tile = state.tiling.span(boxOf(box.centre())).tile(0);
  return {{box, id, access.net}, lowest, state.tiling.bin(lowest, tile)};
}

/// Counts one place further on, so that listing leaves each bin's start in its own place.
MIKAMI_HD inline void countAccess(const State& state, int32_t id) {
  const BinnedAccess item = binned(state, id);
  Atomic::add(state.firstAccessEntry[item.bin + 1], 1);
  Coord& reach = state.accessReach[indexOf(item.lowest)];
  const Coord own = item.entry.reach.length() / 2 + 1;
  if (Atomic::load(reach) < own) Atomic::max(reach, own);
}

MIKAMI_HD inline void listAccess(const State& state, int32_t id) {
  const BinnedAccess item = binned(state, id);
  state.accessEntries[Atomic::add(state.firstAccessEntry[item.bin + 1], 1)] = item.entry;
}

}  // namespace mikami
