#pragma once

#include "router/negotiate/state.hpp"

// The figures of all nets, in a list for each tile and layer.

namespace mikami {

MIKAMI_HD inline bool isSameFigure(const NetFigure& a, const NetFigure& b) {
  return a.strand == b.strand && a.role == b.role && a.figure.box == b.figure.box;
}

/// Calls `visit(entry)` on this member's share of the figures listed in the tiles under a box. A
/// figure comes once for each such tile that it touches.
template <class Team, class Visit>
MIKAMI_HD void forEachListed(const Team& team, const State& state, LayerId layer, const Box& box,
                             Visit visit) {
  const Tiling::Span span = state.tiling.span(box);
  for (const int k : share(team, span.count())) {
    for (int32_t at = state.firstTileEntry[state.tiling.bin(layer, span.tile(k))]; at != 0;
         at = state.tileEntries[at].next) {
      if (state.tileEntries[at].isFree == 0) visit(state.tileEntries[at]);
    }
  }
}

/// Calls `change(entry)` on this member's share of a listed figure's entries.
template <class Team, class Change>
MIKAMI_HD void changeEntries(const Team& team, const State& state, const NetFigure& item,
                             Change change) {
  const Tiling::Span span = state.tiling.span(item.listedBox());
  TileEntry* entries = state.tileEntries;
  for (const int k : share(team, span.count())) {
    int32_t at = state.firstTileEntry[state.tiling.bin(item.figure.layer, span.tile(k))];
    while (at != 0 && !(isSameFigure(entries[at].item, item) && entries[at].isFree == 0))
      at = entries[at].next;
    if (at != 0) change(entries[at]);
  }
}

/// The order within a list is a matter of chance, and nothing depends on it.
template <class Team>
MIKAMI_HD void list(const Team& team, const State& state, const NetFigure& item) {
  const Tiling::Span span = state.tiling.span(item.listedBox());
  TileEntry* entries = state.tileEntries;
  for (const int k : share(team, span.count())) {
    int32_t& head = state.firstTileEntry[state.tiling.bin(item.figure.layer, span.tile(k))];
    // An entry that is being linked in still ends the list, which only costs a free entry's reuse.
    int32_t at = Atomic::load(head);
    while (at != 0 && (Atomic::load(entries[at].isFree) == 0 ||
                       Atomic::exchange(entries[at].isFree, 0) == 0)) {
      at = Atomic::load(entries[at].next);
    }
    if (at == 0) {
      at = Atomic::add(state.counters->entriesUsed, 1);
      Atomic::exchange(entries[at].next, Atomic::exchange(head, at));
    }
    entries[at].item = item;
  }
}

}  // namespace mikami
