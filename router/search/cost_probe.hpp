#pragma once

#include "router/search/line.hpp"

namespace mikami {

/// The rule of a probe that carries a cost: `d[i] = min(d[i], d[i - 1] + step)`. On a plain grid it
/// starts from departures and lowers arrivals; on a chip those are the same labels.
template <bool Plain, class Team>
class CostProbe {
 public:
  static constexpr int kWordsPerSample = Plain ? 3 : 2;
  /// A warp probes this many lines in about the time that threads take for one each.
  static constexpr int kMostLinesPerWarp = 2;

  /// What the probe reads of a cell.
  struct Sample {
    Cell word;
    Coord at;  ///< In units of cost, as is the target.
    Cost arrival;
    Cost departure;
  };

  /// `bound` is the most that a path may cost at the target's edge.
  MIKAMI_HD CostProbe(const Team& team, const Window& window, const Line& line, Cost bound)
      : cells_(inGlobalMemory(window.cells)),
        labels_(inWindow(team, window.labels)),
        departures_(inWindow(team, window.departures)),
        costs_(window.costs),
        along_(line.along) {
    const WindowLayer& layer = window.layers[line.layer];
    const Box& target = window.targetBox;
    const bool isRow = line.along == Element::kEast;
    at_ = inGlobalMemory(isRow ? layer.xs : layer.ys);
    rate_ = isRow ? layer.eastRate : layer.northRate;
    targetLow_ = (isRow ? target.xlo : target.ylo) >> costs_.lengthShift;
    targetHigh_ = (isRow ? target.xhi : target.yhi) >> costs_.lengthShift;
    const Cost leftAcross =
        isRow ? window.leftInY(layer.ys[line.number]) : window.leftInX(layer.xs[line.number]);
    const LineBound left = window.leftOnLine<Plain>(line.layer, isRow, leftAcross);
    // No step is free, so a budget of 0 lets none through.
    budget_ =
        bound - std::min(bound, Plain ? window.leftOffLine(line.layer, leftAcross) : left.across);
    wrongWay_ = left.along;
  }

  [[nodiscard]] MIKAMI_HD Sample sample(const Line& line, int i) const {
    const int cell = line.cell(i);
    const Cost arrival = costOf(labels_[cell]);
    return {cells_[cell], at_[i] >> costs_.lengthShift, arrival,
            Plain ? costOf(departures_[cell]) : arrival};
  }

  [[nodiscard]] MIKAMI_HD Cost step(bool forward, const Sample& from, const Sample& to) const {
    if constexpr (Plain) return plain::priceOf(to.word);
    return costs_.wire(forward ? from.word : to.word, along_, std::abs(to.at - from.at), rate_);
  }

  /// Only what is strictly worse than the bound is dropped, so that all cheapest paths are exact.
  [[nodiscard]] MIKAMI_HD bool isPromising(const Sample& here, Cost cost) const {
    const Cost length = std::max(here.at, targetLow_) - std::min(here.at, targetHigh_);
    return cost + length + (Plain ? 0 : wrongWay_.on(length)) <= budget_;
  }

  /// Returns whether the probe `arrives` at the cell, and lowers its label.
  [[nodiscard]] MIKAMI_HD bool lower(bool arrives, int cell, const Sample& here, Cost cost) const {
    const bool lowers = cost < (arrives ? here.arrival : 0);
    if (lowers) Team::Shared::min(labels_[cell], freshLabel(cost));
    return lowers;
  }

  // The state of a thread-level probe.
  MIKAMI_HD void drop() { carried_ = kUnreachable; }
  [[nodiscard]] MIKAMI_HD bool isUnderWay() const { return carried_ < last_.departure; }

  MIKAMI_HD bool enter(bool forward, bool stepExists, int cell, const Sample& here) {
    const Cost cost = carried_ + step(forward, last_, here);
    const bool promises = isPromising(here, cost);
    last_ = here;
    carried_ = std::min(promises ? cost : Cost{kUnreachable}, here.departure);
    return lower(promises & stepExists, cell, here, cost);
  }

 private:
  const Cell* cells_;
  Label* labels_;
  const Label* departures_;
  const Coord* at_;
  CostModel costs_;
  Element along_;
  uint32_t rate_;
  Coord targetLow_;
  Coord targetHigh_;
  Cost budget_;
  Surcharge wrongWay_;
  Sample last_{};
  Cost carried_ = kUnreachable;
};

}  // namespace mikami
