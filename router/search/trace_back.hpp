#pragma once

#include "router/search/window.hpp"

namespace mikami {

/// Walks the cheapest path from the target back to the source, and calls `corner(place)` at both
/// ends, at every bend and on both sides of every via. Returns the cell where it ends. It reads
/// only the costs of cells on cheapest paths, so every exact search gives the same path.
template <class Corner>
MIKAMI_HD int traceBack(const Window& window, Corner corner) {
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

}  // namespace mikami
