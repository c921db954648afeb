#pragma once

#include "router/grid/footprint.hpp"
#include "router/negotiate/state.hpp"

// How figures show on the grid and on access points, where searches read them.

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
    if (instance != InstanceId::kNone && (access.instance == instance || access.knowsNeighbours))
      return;
    // Gathered first, so that the rules are compiled once.
    std::array<Figure, kMostAccessFigures> own;
    int count = 0;
    forEachAccessFigure(access, state.grid.layers, state.vias, [&](const Figure& one) {
      if (one.layer == figure.layer) own[count++] = one;
    });
    MIKAMI_ROLLED
    while (count > 0 && !clash(rules, figure, own[count - 1])) --count;
    if (count > 0) change(state.accessWords[entry.access], cell::unit(Element::kUp));
  };
  const int layer = indexOf(figure.layer);
  for (int lowest = std::max(0, layer + 1 - kLayersOfVia); lowest <= layer; ++lowest) {
    if (state.accessReach[lowest] == 0) continue;
    const Tiling::Span span = state.tiling.span(grown(zone, state.accessReach[lowest]));
    // The groups share the rows of a tall figure, and the entries in the rows of any other.
    const bool isTall = span.rows.size() >= team.groupCount();
    const Strided rows =
        isTall ? groupShare(team, span.rows.size()) : Strided{0, span.rows.size(), 1};
    for (const int row : rows) {
      const int32_t* bins =
          state.firstAccessEntry +
          state.tiling.bin(static_cast<LayerId>(lowest), (span.rows.first + row) * span.stride);
      const int first = bins[span.columns.first];
      const int stop = bins[span.columns.stop];
      for (const int k : isTall ? share(team.group(), first, stop) : share(team, first, stop))
        stamp(state.accessEntries[k]);
    }
  }
}

template <class Team>
MIKAMI_HD void block(const Team& team, const State& state, const Obstacle& obstacle) {
  const auto forbid = [](Cell& word, Cell elements) {
    Atomic::setBits(word, cell::blocking(elements));
  };
  const auto deter = [](Cell& word, Cell elements) {
    Atomic::setBits(word, cell::saturating(elements));
  };
  // Rules on line ends are applied on the safe side, so they must not shut a pin in.
  Obstacle core = obstacle;
  core.isDistanceOnly = true;
  if (!obstacle.isSoft) stampGrid(team, state.grid, core, forbid);
  if (obstacle.isSoft || state.grid.rulesOf(obstacle.layer).hasEndRules())
    stampGrid(team, state.grid, obstacle, deter);
  // An access point that is ruled out still beats an open: the checker may find it legal, or else
  // names the shape in the way.
  stampAccessPoints(team, state, obstacle, obstacle.net, obstacle.instance, deter);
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

}  // namespace mikami
