#pragma once

#include "router/search/classic_mark.hpp"
#include "router/search/window.hpp"

namespace mikami {

/// Cell by cell, where the cost of a step does not depend on the one before.
template <class Corner, class Group>
MIKAMI_HD int traceSteps(const Window& window, Corner corner, const Group& group) {
  const auto costAt = [&](Place place) { return costOf(window.labels[window.indexOf(place)]); };
  const auto isStart = [&](Place place) {
    return window.endCost(window.indexOf(place), false) == costAt(place);
  };
  const auto leadsBack = [&](Place place, Move move) {
    Place next;
    const Cost step = window.step(place, window.indexOf(place), move, next);
    return step < kUnreachable && costAt(next) + step == costAt(place);
  };
  Place place = window.placeOf(arrivalCell(window.best));
  for (corner(place); !isStart(place); corner(place)) {
    const auto heading = static_cast<Move>(group.firstWhere(
        kMoveCount - 1, [&](int move) { return leadsBack(place, static_cast<Move>(move)); }));
    const Place from = place;
    window.leads(from, heading, place);
    if (heading >= Move::kDown) continue;
    // It goes straight on while it can, for the fewest bends.
    const Place first = place;
    const auto ahead = [&](int k) {
      return Place{first.layer, first.column + k * (first.column - from.column),
                   first.row + k * (first.row - from.row)};
    };
    const WindowLayer& layer = window.layers[first.layer];
    const int room = heading == Move::kWest    ? first.column
                     : heading == Move::kEast  ? layer.width - 1 - first.column
                     : heading == Move::kSouth ? first.row
                                               : layer.height - 1 - first.row;
    place = ahead(group.firstWhere(
        room, [&](int k) { return isStart(ahead(k)) || !leadsBack(ahead(k), heading); }));
  }
  return window.indexOf(place);
}

/// On a plain grid: the cell where the line starts that arrives at `end` at its label's cost.
MIKAMI_HD inline Place startOfLine(const Window& window, Place end) {
  for (const Move move : {Move::kWest, Move::kEast, Move::kSouth, Move::kNorth}) {
    int index = window.indexOf(end);
    Cost cost = costOf(window.labels[index]);
    // No cell on the line has a dearer label than the line gives it.
    for (Place at = end; costOf(window.labels[index]) <= cost && window.leads(at, move, at);) {
      const Cost price = plain::priceOf(window.cells[index]);
      if (price > cost) break;
      cost -= price;
      index = window.indexOf(at);
      if (costOf(window.departures[index]) == cost) return at;
    }
  }
  return end;
}

/// Line by line, on a plain grid.
template <class Corner>
MIKAMI_HD int traceLines(const Window& window, Corner corner) {
  int index = arrivalCell(window.best);
  Place place = window.placeOf(index);
  Cost cost = arrivalCost(window.best) - window.endCost(index, true);
  for (Cost bend = 0;; bend = window.costs.bend) {
    corner(place);
    if (window.endCost(index, false) == cost) return index;
    if (costOf(window.labels[index]) + bend != cost) {
      place.layer = 1 - place.layer;
      corner(place);
      index = window.indexOf(place);
      if (window.endCost(index, false) == costOf(window.labels[index])) return index;
    }
    place = startOfLine(window, place);
    index = window.indexOf(place);
    cost = costOf(window.departures[index]);
  }
}

/// Along the links that the classic search left.
template <class Corner>
MIKAMI_HD int traceLinks(const Window& window, Corner corner) {
  for (int index = arrivalCell(window.best);;) {
    corner(window.placeOf(index));
    const int next = mark::linkedCell(window.labels[index]);
    if (next == index) return index;
    index = next;
  }
}

/// Walks the path that a search found from the target back to the source, and calls `corner(place)`
/// at both ends, at every bend and on both sides of every via. Returns the cell where it ends. Of a
/// cheapest search it relies only on the costs of cells on cheapest paths, so every exact search
/// gives the same path. All members of the group call it, and each sees every corner.
template <class Corner, class Group = SerialTeam>
MIKAMI_HD int traceBack(const Window& window, Corner corner, const Group& group = {}) {
  if (window.isLinked) return traceLinks(window, corner);
  return window.isPlain() ? traceLines(window, corner) : traceSteps(window, corner, group);
}

}  // namespace mikami
