#pragma once

#include <algorithm>
#include <span>

#include "router/search/bucket_queue.hpp"
#include "router/search/window.hpp"

// What the searches of one CPU thread share.

namespace mikami {

/// Calls `visit(index)` on the cells that have any of the marks.
template <class Visit>
void forEachMarkedCell(const Window& window, Cell marks, Visit visit) {
  constexpr int kStretch = 64;  // Few cells have marks; a stretch is ruled out in one go.
  for (int first = 0; first < window.cellCount(); first += kStretch) {
    const int stop = std::min(first + kStretch, window.cellCount());
    Cell found = 0;
    for (int index = first; index < stop; ++index) found |= window.cells[index];
    if ((found & marks) == 0) continue;
    for (int index = first; index < stop; ++index) {
      if ((window.cells[index] & marks) != 0) visit(index);
    }
  }
}

/// Calls `start(index, cost)` on each way to leave the source, and `end` on each to join the
/// target.
template <class Start, class End>
void forEachStartAndEnd(const Window& window, Start start, End end) {
  forEachMarkedCell(window, cell::kSourceLine | cell::kTargetLine, [&](int index) {
    if ((window.cells[index] & cell::kSourceLine) != 0) start(index, 0);
    if ((window.cells[index] & cell::kTargetLine) != 0) end(index, 0);
  });
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    gate.isTarget ? end(gate.cell, gate.cost) : start(gate.cell, gate.cost);
  }
}

/// The same for the source alone. Returns the least cost of joining the target, which every path
/// has still to pay.
template <class Visit>
Cost forEachStart(const Window& window, Visit visit) {
  Cost leastEnd = kUnreachable;
  forEachStartAndEnd(window, visit, [&](int, Cost cost) { leastEnd = std::min(leastEnd, cost); });
  return leastEnd == kUnreachable ? 0 : leastEnd;
}

/// A path on a plain grid is on a line that heads one way, or ready to start one after a bend or a
/// via. On a chip it is always ready.
enum class Stance : uint8_t { kWest, kEast, kSouth, kNorth, kReady };
inline constexpr size_t kHeadings = 4;

/// A cell that waits to be expanded.
struct Waiting {
  int32_t column;
  int32_t row;
  Cost cost;
  int16_t layer;
  Stance stance;

  static Waiting at(Place place, Cost cost, Stance stance = Stance::kReady) {
    return {place.column, place.row, cost, static_cast<int16_t>(place.layer), stance};
  }
  [[nodiscard]] Place place() const { return {layer, column, row}; }
};

}  // namespace mikami
