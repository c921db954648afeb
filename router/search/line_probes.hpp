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
    const Cost least = window_.leastFromSource + leastEnd_;
    const Cost via = window_.costs.via;
    Cost step = via + least / kLengthPerSlack;
    uint64_t slack = Plain ? via / kViaPerPlainSlack : step;
    if (window_.likelyDetour > 0) {
      slack = std::max(window_.likelyCost, least) - least + window_.likelyDetour +
              (team_.size() >= kAmpleLanes ? kViasOfAmpleLanes * via : 0);
      step += window_.costs.conflict;  // There may be no way round.
    } else if (window_.likelyCost >= least) {
      slack = window_.likelyCost - least;
    }
    MIKAMI_ROLLED
    for (int guess = 0;; ++guess, slack += slack / 2 + step) {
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

  // Most paths are within a via and a little of their length of the lower bound, and on a plain
  // grid they meet it. A guess that is too high costs more than one that is too low.
  static constexpr int kGuesses = 8;
  static constexpr Cost kLengthPerSlack = 32;
  static constexpr Cost kViaPerPlainSlack = 8;
  /// So many lanes wait for the levels rather than for the lines, and can afford a higher guess.
  static constexpr int kAmpleLanes = 512;
  static constexpr Cost kViasOfAmpleLanes = 4;
  // The sets of the cells that improved.
  static constexpr int kByColumns = 0;
  static constexpr int kByRows = 1;
  static constexpr int kByVias = 2;  ///< And on a plain grid, by bends.

  [[nodiscard]] MIKAMI_HD const Cell* cells() const { return inGlobalMemory(window_.cells); }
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
    const Point at = window_.pointOf(place);
    const Cost inX = window_.leftInX(at.x);
    const Cost inY = window_.leftInY(at.y);
    const Cost wrongWay = Plain ? window_.leftToTurn(std::min(inX, inY))
                                : window_.wrongWay(place.layer, true).on(inX) +
                                      window_.wrongWay(place.layer, false).on(inY);
    WindowLayer& layer = window_.layers[place.layer];
    Team::Shared::min(layer.leastByLength, cost + inX + inY);
    Team::Shared::min(layer.leastWrongWay, cost + inX + inY + wrongWay);
    activate(place);
  }

  MIKAMI_HD void end(int index, Cost cost) const {
    Team::Shared::min(window_.layers[window_.placeOf(index).layer].leastEnd, cost);
  }

  MIKAMI_HD void boundLayers() {
    const Cost least = window_.leastEnd();
    MIKAMI_ROLLED
    for (const int l : share(team_, window_.layerCount)) {
      window_.boundLayer(l, least);
      const WindowLayer& layer = window_.layers[l];
      Team::Shared::min(window_.leastFromSource, std::min(layer.leastByLength + layer.endsAfterVias,
                                                          layer.leastWrongWay + layer.endsHere));
    }
    leastEnd_ = least == kUnreachable ? 0 : least;
    team_.sync();
  }

  MIKAMI_HD void seed() {
    lines_.clear();
    if (team_.leads()) window_.leastFromSource = kUnreachable;
    MIKAMI_ROLLED
    for (const int l : share(team_, window_.layerCount)) {
      WindowLayer& layer = window_.layers[l];
      layer.leastEnd = layer.leastByLength = layer.leastWrongWay = kUnreachable;
    }
    team_.sync();
    const Cell* words = cells();
    Label* arrivals = labels();
    Label* leaving = departures();
    const auto clear = [&](int first) {
      setQuad(arrivals + first, kUnreached);
      if constexpr (Plain) setQuad(leaving + first, kUnreached);
      watch_.touch(kCellsPerQuad * Probe::kWordsPerSample);
    };
    forEachEnd(team_, window_, clear, [&](int i) {
      if ((words[i] & cell::kSourceLine) != 0) start(i, 0);
      if ((words[i] & cell::kTargetLine) != 0) end(i, 0);
    });
    team_.sync();
    MIKAMI_ROLLED
    for (const int i : share(team_, window_.gateCount)) {
      const Gate& gate = window_.gates[i];
      gate.isTarget ? end(gate.cell, gate.cost) : start(gate.cell, gate.cost);
    }
    team_.sync();
    boundLayers();
    watch_.afterStep(ProbeStep::kSeed);
  }

  /// Probes again from every cell that was reached, since the last ceiling may have stopped them.
  MIKAMI_HD void revive() const {
    Label* arrivals = labels();
    const Label* leaving = departures();
    const auto load = [&](int first) {
      Quad least = quadAt(arrivals + first);
      if constexpr (Plain) {
        const Quad left = quadAt(leaving + first);
        for (int i = 0; i < kCellsPerQuad; ++i) least[i] = std::min(least[i], left[i]);
      }
      return least;
    };
    scanByQuads(
        team_, window_, load,
        [&](int /*first*/) { watch_.touch(kCellsPerQuad * (Probe::kWordsPerSample - 1)); },
        [](Label least) { return least != kUnreached; },
        [&](int index) {
          if (!Plain || arrivals[index] != kUnreached) Team::Shared::setBits(arrivals[index], 1U);
          activate(window_.placeOf(index));
        });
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
    MIKAMI_ROLLED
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
    MIKAMI_ROLLED
    for (const int i : share(team_, window_.gateCount)) {
      const Gate gate = window_.gates[i];
      if (!gate.isTarget) continue;
      arrive(gate.cell, costOf(std::min(labels()[gate.cell], departures()[gate.cell])) + gate.cost);
    }
  }

  /// Returns whether this probe won the race for a label.
  [[nodiscard]] MIKAMI_HD bool depart(const Contest<Team>& label, Cost cost) const {
    const Label before = label.enter(Plain ? labelOf(cost) : freshLabel(cost));
    watch_.race(before != kUnreached);
    watch_.touch(2);
    return cost < costOf(before);
  }

  /// The cell at the other end of a via.
  struct Landing {
    bool isPromising = false;
    Cell word = 0;
    Contest<Team> label;
  };

  /// What to call on a column of the row whose cell has improved. It ends a path there if that is
  /// on a line of the target, and tries its bend and its vias.
  [[nodiscard]] MIKAMI_HD auto leaverOf(const Line& row, Cost bound) const {
    const WindowLayer& layer = window_.layers[row.layer];
    const Cost leftInY = window_.leftInY(layer.ys[row.number]);
    const auto leftOn = [&](int l) {
      return window_.leftOnLine<Plain>(std::clamp(l, 0, window_.layerCount - 1), true, leftInY);
    };
    return [this, row, bound, xs = inGlobalMemory(layer.xs), words = cells(), arrivals = labels(),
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
      const auto promises = [&](Cost there, const LineBound& leftThere) {
        return there < kUnreachable && there + leftThere.at(leftInX) <= bound;
      };
      // All is read before anything is written, so that the loads wait for memory together.
      const auto landingAt = [&](const auto& vias, int to, const LineBound& leftThere) {
        if (to < 0 || !promises(cost + costs.via, leftThere)) return Landing{};
        return Landing{true, words[vias.first + to], Contest<Team>(leaving[vias.first + to])};
      };
      const Contest<Team> bent = Plain ? Contest<Team>(leaving[index]) : Contest<Team>();
      const Landing lower = landingAt(down, below, leftBelow);
      const Landing upper = landingAt(up, above, leftAbove);
      arrivals[index] = labelOf(cost);
      watch_.touch(2);
      if ((word & cell::kTargetLine) != 0) arrive(index, cost);
      if (Plain && promises(cost + costs.bend, left) && depart(bent, cost + costs.bend)) {
        lines_.addCell(kByVias, {row.layer, column, row.number});
      }
      const auto tryVia = [&](const auto& vias, int to, const Landing& landing,
                              const LineBound& leftThere, bool rises) {
        if (!landing.isPromising) return;
        const Cell other = landing.word;
        const Cost there =
            cost + (Plain ? costs.via + plain::priceOf(other)
                          : costs.viaBetween(rises ? word : other, rises ? other : word));
        if (!promises(there, leftThere)) return;
        if (Plain && (other & cell::kTargetLine) != 0) arrive(vias.first + to, there);
        if (depart(landing.label, there)) vias.addCell(to);
      };
      tryVia(down, below, lower, leftBelow, false);
      tryVia(up, above, upper, leftAbove, true);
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
