#pragma once

#include "router/search/classic_mark.hpp"
#include "router/search/window.hpp"

namespace mikami {

/// Cell by cell, where the cost of a step does not depend on the one before.
template <class Corner>
MIKAMI_HD int traceSteps(const Window& window, Corner corner) {
  int index = arrivalCell(window.best);
  Place place = window.placeOf(index);
  Place next;
  const auto leadsBack = [&](Move move) {
    const Cost step = window.step(place, index, move, next);
    return step < kUnreachable &&
           costOf(window.labels[window.indexOf(next)]) + step == costOf(window.labels[index]);
  };
  Move heading = Move::kUp;
  while (window.endCost(index, false) != costOf(window.labels[index])) {
    // Going straight on is tried first, for the fewest bends.
    if (heading >= Move::kDown || !leadsBack(heading)) {
      corner(place);
      heading = Move::kWest;
      while (heading != Move::kUp && !leadsBack(heading)) {
        heading = static_cast<Move>(static_cast<int>(heading) + 1);
      }
      if (heading == Move::kUp) leadsBack(heading);
    }
    place = next;
    index = window.indexOf(place);
  }
  corner(place);
  return index;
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
/// gives the same path.
template <class Corner>
MIKAMI_HD int traceBack(const Window& window, Corner corner) {
  if (window.isLinked) return traceLinks(window, corner);
  return window.isPlain() ? traceLines(window, corner) : traceSteps(window, corner);
}

}  // namespace mikami
