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
    const Cost least = window_.leastFromSource + window_.leastEnd;
    uint64_t slack =
        kSlackInTurns * (window_.costs.via + window_.costs.bend) + least / kLengthPerSlack;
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
  // Most paths are within three vias and an eighth of their length of the lower bound.
  static constexpr int kGuesses = 4;
  static constexpr Cost kSlackInTurns = 3;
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
    if (team_.leads()) window_.leastFromSource = kUnreachable;
    if (team_.lane() == team_.size() - 1) window_.leastEnd = window_.leastTargetGate();
    team_.sync();
    Cell marks = 0;
    const Cell* words = cells();
    Label* arrivals = labels();
    forEachLoaded(
        team_, window_.cellCount(), [words](int i) { return words[i]; },
        [&](int i, Cell word) {
          marks |= word;
          arrivals[i] = kUnreached;
          if constexpr (Plain) departures()[i] = kUnreached;
          watch_.touch(CostProbe<Plain>::kWordsPerSample);
          if ((word & cell::kSourceLine) != 0) start(i, 0);
        });
    if (team_.any((marks & cell::kTargetLine) != 0) && team_.leads()) window_.leastEnd = 0;
    for (const int i : share(team_, window_.gateCount)) {
      const Gate& gate = window_.gates[i];
      if (!gate.isTarget) start(gate.cell, gate.cost);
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
            watch_.touch(CostProbe<Plain>::kWordsPerSample - 1);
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
    if (!lines_.take(Element::kNorth, kFromRows | setsOf(kByVias), kFromRows)) return false;
    if (team_.leads()) watch_.beginLevel();
    const Cost most = std::min(arrivalCost(window_.best), ceiling);
    const Cost bound = most - std::min(most, window_.leastEnd);
    const auto ruleFor = [&](const Line& line) {
      return CostProbe<Plain>(team_, window_, line, bound);
    };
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
        [&](Place place, int index) { leave(place, index, bound); });
    return true;
  }

  MIKAMI_HD void arrive(int index, Cost cost) const {
    if ((cells()[index] & (cell::kTargetLine | cell::kPinGate)) == 0) return;
    const Cost total = cost + window_.endCost(index, true);
    if (total < kUnreachable) Team::Shared::min(window_.best, arrivalOf(total, index));
  }

  /// Probes that race for a cell, or for the best path, settle it by an atomic minimum.
  MIKAMI_HD void depart(Place place, int index, Cost cost) const {
    const Label before =
        Team::Shared::min(departures()[index], Plain ? labelOf(cost) : freshLabel(cost));
    watch_.race(before != kUnreached);
    watch_.touch(2);
    if (cost < costOf(before)) lines_.addCell(kByVias, place);
  }

  /// Ends a path at an improved cell if it is on the target, and tries its bend and its vias.
  MIKAMI_HD void leave(Place place, int index, Cost bound) const {
    const Cost cost = costOf(labels()[index]);
    labels()[index] = labelOf(cost);
    watch_.touch(2);
    arrive(index, cost);
    const CostModel& costs = window_.costs;
    const Point at = window_.pointOf(place);
    const Cost left = window_.leftInX(at.x) + window_.leftInY(at.y);
    const auto promises = [&](Cost there, int layer) {
      return there < kUnreachable && there + left + window_.leftInLayers(layer) <= bound;
    };
    if (Plain && promises(cost + costs.bend, place.layer)) depart(place, index, cost + costs.bend);
    const auto tryVia = [&](Move move, int layer) {
      Place to;
      if (!promises(cost + costs.via, layer) || !window_.leads(place, move, to)) return;
      const int other = window_.indexOf(to);
      const Cell lower = cells()[move == Move::kUp ? index : other];
      const Cell upper = cells()[move == Move::kUp ? other : index];
      const Cost there = cost + (Plain ? costs.via + plain::priceOf(cells()[other])
                                       : costs.viaBetween(lower, upper));
      if (!promises(there, layer)) return;
      if constexpr (Plain) arrive(other, there);
      depart(to, other, there);
    };
    tryVia(Move::kDown, place.layer - 1);
    tryVia(Move::kUp, place.layer + 1);
  }

  const Team& team_;
  Window& window_;
  Watch& watch_;
  LineQueue<Team, Watch> lines_;
  int guesses_;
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
