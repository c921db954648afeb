#pragma once

#include <array>

#include "router/search/window.hpp"

namespace mikami {

/// A bit for every column, or every row, of a window's layers.
struct LineMask {
  uint32_t* words;

  [[nodiscard]] MIKAMI_HD bool has(int line) const {
    return ((words[line >> 5] >> (line & 31)) & 1U) != 0;
  }
  template <class Team>
  MIKAMI_HD void set(const Team& /*team*/, int line) const {
    Team::Shared::setBits(words[line >> 5], 1U << (line & 31));
  }
};

/// One row or column of a window, as a probe runs along it.
struct ProbeLine {
  const Cell* cells;
  Label* labels;
  const Coord* at;
  int stride;
  int count;
  Element element;
  uint32_t rate;
  CostModel costs;
  Coord targetLow;
  Coord targetHigh;
  Cost leftAcross;     ///< The part of the cost left to the target that is the same on every cell.
  Cost bound;          ///< Of the best path so far.
  uint32_t* crossing;  ///< The mask of this layer's lines in the other direction.

  /// The step between cell `i`, whose word this is, and cell `i + 1`.
  [[nodiscard]] MIKAMI_HD Cost stepAfter(int i, Cell word) const {
    return costs.wire(word, element, at[i], at[i + 1], rate);
  }
  /// Only what is strictly worse than the best is dropped, so that all cheapest paths are exact.
  [[nodiscard]] MIKAMI_HD bool isPromising(int i, Cost cost) const {
    const Cost left = costs.length(std::min(at[i], targetHigh), std::max(at[i], targetLow));
    return cost + leftAcross + left <= bound;
  }
};

MIKAMI_HD constexpr Label freshLabel(Cost cost) { return labelOf(cost) | 1U; }

/// A thread-level probe: one thread carries the cost along the line in one direction. Every cell
/// that it improves starts a probe on the crossing line.
template <bool Forward, class Team>
MIKAMI_HD void probeByThread(const ProbeLine& line) {
  constexpr int kBatch = 8;  // Loads in flight before the first is needed; divides 32.
  const int batches = (line.count + kBatch - 1) / kBatch;
  Cost carried = kUnreachable;
  for (int number = 0; number < batches; ++number) {
    const int first = (Forward ? number : batches - 1 - number) * kBatch;
    std::array<Cell, kBatch> words;
    std::array<Label, kBatch> labels;
    for (int k = 0; k < kBatch; ++k) {
      const int offset = std::min(first + k, line.count - 1) * line.stride;
      words[k] = line.cells[offset];
      labels[k] = line.labels[offset];
    }
    uint32_t improved = 0;
    for (int turn = 0; turn < kBatch; ++turn) {
      const int k = Forward ? turn : kBatch - 1 - turn;
      const int i = first + k;
      if (i >= line.count) continue;
      const bool hasNext = i + 1 < line.count;
      if (!Forward && hasNext) carried += line.stepAfter(i, words[k]);
      if (carried < costOf(labels[k]) && line.isPromising(i, carried)) {
        line.labels[i * line.stride] = freshLabel(carried);
        improved |= 1U << k;
      } else {
        carried = costOf(labels[k]);
      }
      if (Forward && hasNext) carried += line.stepAfter(i, words[k]);
    }
    if (improved != 0) Team::Shared::setBits(line.crossing[first >> 5], improved << (first & 31));
  }
}

/// Maps rows to lanes for a team of one. CUDA has a warp-level counterpart.
struct ThreadRowProbe {
  MIKAMI_HD static void run(const ProbeLine& line) {
    probeByThread<true, SerialTeam>(line);
    probeByThread<false, SerialTeam>(line);
  }
};

/// Mikami-Tabuchi line probing with costs. Each level probes the active columns, then the active
/// rows, then follows the vias of the cells that improved. When no line is active, every cell on a
/// cheapest path has its exact cost, and `window.best` is the answer.
template <class Team, class RowProbe>
class LineProbes {
 public:
  MIKAMI_HD LineProbes(const Team& team, Window& window)
      : team_(team),
        window_(window),
        columnWords_(window.size.columnLines / 32),
        maskWords_(columnWords_ + window.size.rowLines / 32),
        active_(window.lineMasks),
        next_(window.lineMasks + maskWords_) {}

  MIKAMI_HD void run() {
    seed();
    while (beginLevel()) {
      const Cost bound = arrivalCost(window_.best);
      probeColumns(bound);
      team_.sync();
      probeRows(bound);
      team_.sync();
      // Even and odd layers take turns, so that no label is read while a via lowers it.
      for (int parity = 0; parity < 2; ++parity) {
        followVias(parity, bound);
        team_.sync();
      }
    }
  }

 private:
  [[nodiscard]] MIKAMI_HD LineMask activeColumns() const { return {active_}; }
  [[nodiscard]] MIKAMI_HD LineMask activeRows() const { return {active_ + columnWords_}; }

  MIKAMI_HD void activate(Place place) const {
    const WindowLayer& layer = window_.layers[place.layer];
    LineMask{next_}.set(team_, layer.firstColumnLine + place.column);
    LineMask{next_ + columnWords_}.set(team_, layer.firstRowLine + place.row);
  }

  MIKAMI_HD void seed() {
    for (const int i : share(team_, maskWords_)) next_[i] = 0;
    team_.sync();
    for (const int i : share(team_, window_.cellCount())) {
      const bool isSource = (window_.cells[i] & cell::kSourceLine) != 0;
      window_.labels[i] = isSource ? freshLabel(0) : kUnreached;
      if (isSource) activate(window_.placeOf(i));
    }
    team_.sync();
    for (const int i : share(team_, window_.gateCount)) {
      const Gate& gate = window_.gates[i];
      if (gate.isTarget) continue;
      Team::Shared::min(window_.labels[gate.cell], freshLabel(gate.cost));
      activate(window_.placeOf(gate.cell));
    }
    team_.sync();
  }

  MIKAMI_HD bool beginLevel() {
    uint32_t lines = 0;
    for (const int i : share(team_, maskWords_)) {
      lines |= next_[i];
      active_[i] = next_[i];
      next_[i] = 0;
    }
    return team_.any(lines != 0);
  }

  /// One thread for each column, so that neighbouring threads read neighbouring words.
  MIKAMI_HD void probeColumns(Cost bound) const {
    int l = 0;
    for (const int number : share(team_, window_.size.columnLines)) {
      if (!activeColumns().has(number)) continue;
      while (l + 1 < window_.layerCount && window_.layers[l + 1].firstColumnLine <= number) ++l;
      const WindowLayer& layer = window_.layers[l];
      if (layer.northRate == 0) continue;
      const int column = number - layer.firstColumnLine;
      const int first = layer.firstCell + column;
      const ProbeLine line{window_.cells + first,
                           window_.labels + first,
                           layer.ys,
                           layer.width,
                           layer.height,
                           Element::kNorth,
                           layer.northRate,
                           window_.costs,
                           window_.targetBox.ylo,
                           window_.targetBox.yhi,
                           window_.leftInX(layer.xs[column]) + window_.leftInLayers(l),
                           bound,
                           activeRows().words + layer.firstRowLine / 32};
      probeByThread<true, Team>(line);
      probeByThread<false, Team>(line);
    }
  }

  /// Calls `visit(layer, row)` on this group's share of the active rows.
  template <class Visit>
  MIKAMI_HD void forEachActiveRow(Visit visit) const {
    int l = 0;
    for (const int number : groupShare(team_, window_.size.rowLines)) {
      if (!activeRows().has(number)) continue;
      while (l + 1 < window_.layerCount && window_.layers[l + 1].firstRowLine <= number) ++l;
      visit(l, number - window_.layers[l].firstRowLine);
    }
  }

  /// One group for each row, for the same reason.
  MIKAMI_HD void probeRows(Cost bound) const {
    forEachActiveRow([&](int l, int row) {
      const WindowLayer& layer = window_.layers[l];
      if (layer.eastRate == 0) return;
      const int first = layer.firstCell + row * layer.width;
      RowProbe::run({window_.cells + first, window_.labels + first, layer.xs, 1, layer.width,
                     Element::kEast, layer.eastRate, window_.costs, window_.targetBox.xlo,
                     window_.targetBox.xhi,
                     window_.leftInY(layer.ys[row]) + window_.leftInLayers(l), bound,
                     next_ + layer.firstColumnLine / 32});
    });
  }

  MIKAMI_HD void followVias(int parity, Cost bound) const {
    forEachActiveRow([&](int l, int row) {
      if ((l & 1) != parity) return;
      for (const int column : share(team_.group(), window_.layers[l].width)) {
        const Place place{l, column, row};
        const int index = window_.indexOf(place);
        const Label label = window_.labels[index];
        if ((label & 1U) == 0) continue;
        window_.labels[index] = label - 1;
        leave(place, index, costOf(label), bound);
      }
    });
  }

  /// Ends a path at an improved cell if it is on the target, and tries its two vias. Probes that
  /// race for a cell or for the best path settle it by an atomic minimum.
  MIKAMI_HD void leave(Place place, int index, Cost cost, Cost bound) const {
    const Cost total = cost + window_.endCost(index, true);
    if (total < kUnreachable) Team::Shared::min(window_.best, arrivalOf(total, index));
    for (const Move move : {Move::kDown, Move::kUp}) {
      Place to;
      const Cost there = cost + window_.step(place, index, move, to);
      if (there >= kUnreachable || there + window_.leftFrom(to) > bound) continue;
      const Label before =
          Team::Shared::min(window_.labels[window_.indexOf(to)], freshLabel(there));
      if (there < costOf(before)) activate(to);
    }
  }

  const Team& team_;
  Window& window_;
  int columnWords_;
  int maskWords_;
  uint32_t* active_;  ///< The lines of this level: columns, then rows.
  uint32_t* next_;
};

}  // namespace mikami
