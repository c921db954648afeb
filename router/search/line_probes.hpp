#pragma once

#include "router/search/cost_probe.hpp"
#include "router/search/line_queue.hpp"

namespace mikami {

/// Mikami-Tabuchi line probing with costs. Each level probes the active columns, then the active
/// rows, then follows the vias of the cells that improved. When no line is active, every cell on a
/// cheapest path has its exact cost, and `window.best` is the answer. `Plain` is the window's kind.
template <bool Plain, class Team, class Watch>
class LineProbes {
 public:
  MIKAMI_HD LineProbes(const Team& team, Window& window, const Strategy& strategy, Watch& watch)
      : team_(team),
        window_(window),
        watch_(watch),
        lines_(team, window, strategy, watch),
        guesses_(strategy.bound == FirstBound::kGuess ? kGuesses : 0) {}

  /// Until there is a path, nothing would prune the probes. So the search guesses a ceiling for the
  /// cost; a path below it is exact, and otherwise the search goes on under a higher one.
  MIKAMI_HD void run() {
    seed();
    leastEnd_ = window_.leastEnd == kUnreachable ? 0 : window_.leastEnd;
    const Cost least = window_.leastFromSource + leastEnd_;
    uint64_t slack = uint64_t{window_.costs.via} + least / kLengthPerSlack;
    for (int guess = 0;; ++guess, slack *= kSlackGrowth) {
      const auto ceiling = static_cast<Cost>(
          guess < guesses_ ? std::min(least + slack, uint64_t{kUnreachable}) : kUnreachable);
      while (probeLevel(ceiling)) {
      }
      if (arrivalCost(window_.best) <= ceiling) return;
      revive();
    }
  }

 private:
  using Probe = CostProbe<Plain, Team>;

  // Most paths are within a via and an eighth of their length of the lower bound.
  static constexpr int kGuesses = 5;
  static constexpr Cost kLengthPerSlack = 8;
  static constexpr int kSlackGrowth = 3;
  // The sets of the cells that improved.
  static constexpr int kByColumns = 0;
  static constexpr int kByRows = 1;
  static constexpr int kByVias = 2;  ///< And on a plain grid, by bends.

  [[nodiscard]] MIKAMI_HD const Cell* cells() const { return inWindow(team_, window_.cells); }
  [[nodiscard]] MIKAMI_HD Label* labels() const { return inWindow(team_, window_.labels); }
  [[nodiscard]] MIKAMI_HD Label* departures() const { return inWindow(team_, window_.departures); }

  /// Has the next level probe both lines through a cell, and follow its vias.
  MIKAMI_HD void activate(Place place) const {
    lines_.addCell(kByVias, place);
    if constexpr (Plain) lines_.addCell(kByColumns, place);
  }

  MIKAMI_HD void start(int index, Cost cost) const {
    const Place place = window_.placeOf(index);
    Team::Shared::min(labels()[index], freshLabel(cost));
    if constexpr (Plain) Team::Shared::min(departures()[index], labelOf(cost));
    Team::Shared::min(window_.leastFromSource, cost + window_.leftFrom(place));
    activate(place);
  }

  MIKAMI_HD void seed() const {
    lines_.clear();
    if (team_.leads()) window_.leastFromSource = window_.leastEnd = kUnreachable;
    team_.sync();
    const Cell* words = cells();
    Label* arrivals = labels();
    Label* leaving = departures();
    const auto clear = [&](int i) {
      arrivals[i] = kUnreached;
      if constexpr (Plain) leaving[i] = kUnreached;
      watch_.touch(Probe::kWordsPerSample);
    };
    forEachEnd(team_, window_, clear, [&](int i) {
      if ((words[i] & cell::kSourceLine) != 0) start(i, 0);
      if ((words[i] & cell::kTargetLine) != 0) Team::Shared::min(window_.leastEnd, Cost{0});
    });
    team_.sync();
    for (const int i : share(team_, window_.gateCount)) {
      const Gate& gate = window_.gates[i];
      if (gate.isTarget) {
        Team::Shared::min(window_.leastEnd, gate.cost);
      } else {
        start(gate.cell, gate.cost);
      }
    }
    team_.sync();
    watch_.afterStep(ProbeStep::kSeed);
  }

  /// Probes again from every cell that was reached, since the last ceiling may have stopped them.
  MIKAMI_HD void revive() const {
    Label* arrivals = labels();
    const Label* leaving = departures();
    for (int l = 0; l < window_.layerCount; ++l) {
      const WindowLayer& layer = window_.layers[l];
      const int first = layer.firstCell;
      const int stride = layer.stride;
      forEachLoaded(
          team_, stride * layer.height,
          [&](int i) { return std::min(arrivals[first + i], leaving[first + i]); },
          [&](int i, Label least) {
            watch_.touch(Probe::kWordsPerSample - 1);
            if (least == kUnreached) return;
            if (arrivals[first + i] != kUnreached) arrivals[first + i] |= 1U;
            activate({l, i % stride, i / stride});
          });
    }
    team_.sync();
  }

  /// Returns false if there was nothing left to probe.
  MIKAMI_HD bool probeLevel(Cost ceiling) {
    // On a chip a path turns for free, and what a line improves starts a probe across it at once.
    constexpr uint32_t kFromRows = Plain ? 0 : setsOf(kByRows);
    constexpr uint32_t kFromColumns = Plain ? 0 : setsOf(kByColumns);
    enterGates();
    if (!lines_.take(Element::kNorth, kFromRows | setsOf(kByVias), kFromRows)) return false;
    if (team_.leads()) watch_.beginLevel();
    known_ = window_.best;
    const Cost most = std::min(arrivalCost(known_), ceiling);
    const Cost bound = most - std::min(most, leastEnd_);
    const auto ruleFor = [&](const Line& line) { return Probe(team_, window_, line, bound); };
    for (int set = kByColumns;; set = kByRows) {
      lines_.probe(set == kByRows ? Element::kEast : Element::kNorth, set, ruleFor);
      if (set == kByRows) break;
      lines_.take(Element::kEast, kFromColumns | setsOf(kByVias), kFromColumns | setsOf(kByVias));
    }
    if constexpr (Plain) {
      lines_.take(Element::kEast, setsOf(kByColumns, kByRows), setsOf(kByColumns, kByRows));
    }
    lines_.followVias(
        kByRows, [](Label label) { return isFresh(label); },
        [&](const Line& row) { return leaverOf(row, bound); });
    return true;
  }

  MIKAMI_HD void arrive(int index, Cost cost) const {
    const Arrival arrival = arrivalOf(cost, index);
    if (cost < kUnreachable && arrival < known_) Team::Shared::min(window_.best, arrival);
  }

  /// Ends paths at the target's pins.
  MIKAMI_HD void enterGates() const {
    for (const int i : share(team_, window_.gateCount)) {
      const Gate gate = window_.gates[i];
      if (!gate.isTarget) continue;
      arrive(gate.cell, costOf(std::min(labels()[gate.cell], departures()[gate.cell])) + gate.cost);
    }
  }

  /// Probes that race for a cell, or for the best path, settle it by an atomic minimum. Returns
  /// whether this one won.
  [[nodiscard]] MIKAMI_HD bool depart(Label& label, Cost cost) const {
    const Label before = Team::Shared::min(label, Plain ? labelOf(cost) : freshLabel(cost));
    watch_.race(before != kUnreached);
    watch_.touch(2);
    return cost < costOf(before);
  }

  /// What to call on a column of the row whose cell has improved. It ends a path there if that is
  /// on a line of the target, and tries its bend and its vias.
  [[nodiscard]] MIKAMI_HD auto leaverOf(const Line& row, Cost bound) const {
    const WindowLayer& layer = window_.layers[row.layer];
    const Cost leftInY = window_.leftInY(layer.ys[row.number]);
    const auto leftOn = [&](int l) { return leftInY + window_.leftInLayers(l); };
    return [this, row, bound, xs = layer.xs, words = cells(), arrivals = labels(),
            leaving = departures(), costs = window_.costs, left = leftOn(row.layer),
            leftBelow = leftOn(row.layer - 1), leftAbove = leftOn(row.layer + 1),
            down = lines_.viasFrom(row, Move::kDown, kByVias),
            up = lines_.viasFrom(row, Move::kUp, kByVias)](int column) {
      const int below = down.columnAt(column);
      const int above = up.columnAt(column);
      const Cost leftInX = window_.leftInX(xs[column]);
      const int index = row.first + column;
      const Cell word = words[index];
      const Cost cost = costOf(arrivals[index]);
      arrivals[index] = labelOf(cost);
      watch_.touch(2);
      if ((word & cell::kTargetLine) != 0) arrive(index, cost);
      const auto promises = [&](Cost there, Cost leftThere) {
        return there < kUnreachable && there + leftInX + leftThere <= bound;
      };
      if (Plain && promises(cost + costs.bend, left) && depart(leaving[index], cost + costs.bend)) {
        lines_.addCell(kByVias, {row.layer, column, row.number});
      }
      const auto tryVia = [&](const auto& vias, int to, Cost leftThere, bool rises) {
        if (to < 0 || !promises(cost + costs.via, leftThere)) return;
        const Cell other = words[vias.first + to];
        const Cost there =
            cost + (Plain ? costs.via + plain::priceOf(other)
                          : costs.viaBetween(rises ? word : other, rises ? other : word));
        if (!promises(there, leftThere)) return;
        if (Plain && (other & cell::kTargetLine) != 0) arrive(vias.first + to, there);
        if (depart(leaving[vias.first + to], there)) vias.addCell(to);
      };
      tryVia(down, below, leftBelow, false);
      tryVia(up, above, leftAbove, true);
    };
  }

  const Team& team_;
  Window& window_;
  Watch& watch_;
  LineQueue<Team, Watch> lines_;
  int guesses_;
  Cost leastEnd_ = 0;
  Arrival known_ = kNoArrival;  ///< The best path when this level began.
};

/// Finds the cheapest path in a window of either kind.
template <class Team, class Watch = Unwatched>
MIKAMI_HD void probeCheapest(const Team& team, Window& window, const Strategy& strategy,
                             Watch&& watch = {}) {
  using Watcher = std::remove_reference_t<Watch>;
  if (window.isPlain()) {
    LineProbes<true, Team, Watcher>(team, window, strategy, watch).run();
  } else {
    LineProbes<false, Team, Watcher>(team, window, strategy, watch).run();
  }
}

}  // namespace mikami
