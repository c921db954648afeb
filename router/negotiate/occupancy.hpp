#pragma once

#include "router/grid/footprint.hpp"
#include "router/negotiate/nomination.hpp"

// Where the figures of all nets lie: as pressure on the grid and on access points, which searches
// read, and in lists by tile, from which conflicts are found.

namespace mikami {

/// Calls `change(word)` on the access points of other nets that clash with a figure.
template <class Team, class AnyFigure, class Change>
MIKAMI_HD void stampAccessPoints(const Team& team, const State& state, const AnyFigure& figure,
                                 NetId net, InstanceId instance, Change change) {
  constexpr int kLayersOfVia = 3;
  const FigureRules& rules = state.grid.rulesOf(figure.layer);
  const Box zone = grown(figure.box, reachOf(rules, figure));
  const auto stamp = [&](const AccessEntry& entry) {
    if (entry.net == net || !touches(entry.reach, zone)) return;
    const AccessPoint& access = state.accessPoints[entry.access];
    if (instance != InstanceId::kNone && access.instance == instance) return;
    bool clashes = false;
    forEachAccessFigure(access, state.grid.layers, state.vias, [&](const Figure& own) {
      clashes = clashes || (own.layer == figure.layer && clash(rules, figure, own));
    });
    if (clashes) change(state.accessWords[entry.access], cell::unit(Element::kUp));
  };
  const int layer = indexOf(figure.layer);
  for (int lowest = std::max(0, layer + 1 - kLayersOfVia); lowest <= layer; ++lowest) {
    if (state.accessReach[lowest] < 0) continue;
    const Tiling::Span span = state.tiling.span(grown(zone, state.accessReach[lowest]));
    for (int row = span.rows.first; row < span.rows.stop; ++row) {
      const int32_t* first = state.firstAccessEntry +
                             state.tiling.bin(static_cast<LayerId>(lowest), row * span.stride);
      for (const int k : share(team, first[span.columns.first], first[span.columns.stop])) {
        stamp(state.accessEntries[k]);
      }
    }
  }
}

template <class Team>
MIKAMI_HD void block(const Team& team, const State& state, const Obstacle& obstacle) {
  const auto change = [](Cell& word, Cell elements) {
    if (elements != 0) Atomic::setBits(word, cell::blocking(elements));
  };
  stampGrid(team, state.grid, obstacle, change);
  stampAccessPoints(team, state, obstacle, obstacle.net, obstacle.instance, change);
}

/// Adds or lifts a figure's pressure. One step does only one of the two, so that the result does
/// not depend on the order even where a counter saturates.
template <class Team>
MIKAMI_HD void press(const Team& team, const State& state, const NetFigure& item, bool add) {
  const auto change = [add](Cell& word, Cell elements) {
    Atomic::update(word, [add, elements](Cell seen) {
      return add ? cell::pressed(seen, elements) : cell::relieved(seen, elements);
    });
  };
  stampGrid(team, state.grid, item.figure, change);
  stampAccessPoints(team, state, item.figure, item.net, InstanceId::kNone, change);
}

MIKAMI_HD inline bool isSameFigure(const NetFigure& a, const NetFigure& b) {
  return a.net == b.net && a.role == b.role && a.figure.box == b.figure.box;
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

template <class Team>
MIKAMI_HD void unlist(const Team& team, const State& state, const NetFigure& item) {
  forEachListed(team, state, item.figure.layer, item.figure.box, [&](TileEntry& entry) {
    if (isSameFigure(entry.item, item)) entry.isFree = 1;
  });
}

/// The order within a list is a matter of chance, and nothing depends on it.
template <class Team>
MIKAMI_HD void list(const Team& team, const State& state, const NetFigure& item) {
  const Tiling::Span span = state.tiling.span(item.figure.box);
  TileEntry* entries = state.tileEntries;
  for (const int k : share(team, span.count())) {
    int32_t& head = state.firstTileEntry[state.tiling.bin(item.figure.layer, span.tile(k))];
    // An entry that is being linked in still ends the list, which only costs a free entry's reuse.
    int32_t at = Atomic::load(head);
    while (at != 0 &&
           (Atomic::load(entries[at].isFree) == 0 || Atomic::exchange(entries[at].isFree, 0) == 0)) {
      at = Atomic::load(entries[at].next);
    }
    if (at == 0) {
      at = Atomic::add(state.counters->entriesUsed, 1);
      Atomic::exchange(entries[at].next, Atomic::exchange(head, at));
    }
    entries[at].item = item;
  }
}

/// True if two figures of one net break a rule: they are too close, and nothing fills the gap.
MIKAMI_HD inline bool isFlaw(const State& state, const NetFigure& a, const NetFigure& b) {
  const FigureRules& rules = state.grid.rulesOf(a.figure.layer);
  if (!clashWithinNet(rules, a.figure, b.figure)) return false;
  if (rules.isCut) return true;
  bool isClosed = false;
  forEachListed(SerialTeam{}, state, a.figure.layer, between(a.figure.box, b.figure.box),
                [&](const TileEntry& filler) {
                  isClosed = isClosed || (filler.item.net == a.net &&
                                          closesGap(filler.item.figure.box, a.figure.box, b.figure.box));
                });
  return !isClosed;
}

/// Looks for the figures that one clashes with, and for each has one of the two nets rerouted.
/// Returns true if there are any. A figure that has been removed since has none.
template <class Team>
MIKAMI_HD bool findConflicts(const Team& team, const State& state, const NetFigure& item) {
  const Figure& figure = item.figure;
  bool isListed = false;
  forEachListed(team, state, figure.layer, boxOf(figure.box.low()), [&](const TileEntry& entry) {
    isListed = isListed || (isSameFigure(entry.item, item) && entry.item.round == item.round);
  });
  if (!team.any(isListed)) return false;

  const FigureRules& rules = state.grid.rulesOf(figure.layer);
  const Box zone = grown(figure.box, reachOf(rules, figure));
  bool found = false;
  forEachListed(team, state, figure.layer, zone, [&](const TileEntry& entry) {
    const NetFigure& other = entry.item;
    if (!touches(zone, other.figure.box)) return;
    const bool isOwn = other.net == item.net;
    if (isOwn ? !isFlaw(state, item, other) : !clash(rules, figure, other.figure)) return;
    found = true;
    // If both nets gave way at once, they might well meet again.
    const auto lot = [&](const NetFigure& f) {
      return hashOf(state.round.number, indexOf(f.net), f.role, f.figure.box.xlo + f.figure.box.ylo);
    };
    const NetFigure& loser = lot(item) < lot(other) ? item : other;
    const Point at = between(figure.box, other.figure.box).centre();
    nominate(state, {loser.net, figure.layer, clamped(at, loser.figure.box), isOwn});
  });
  return team.any(found);
}

}  // namespace mikami
