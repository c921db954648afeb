#pragma once

#include "router/negotiate/negotiator.hpp"

namespace mikami {

/// The schedule for a plain grid. It differs from a chip's because a benchmark sets the price of a
/// way round another net, and scores nothing else: conflicts start cheap and get dearer by rounds.
class GridNegotiator {
 public:
  GridNegotiator(Engine& engine, const CostModel& costs, Negotiator::Observer observer)
      : engine_(engine), costs_(costs), observer_(std::move(observer)) {}

  void grow();
  /// Reroutes at conflicts, until none is left or their number has long stopped falling.
  void repair();
  /// Reroutes every net, which may push others aside.
  void polish();
  /// Reroutes every net at the benchmark's own prices, over free cells alone.
  void settle();

  [[nodiscard]] bool hasConflicts() const { return conflicts_ > 0; }
  [[nodiscard]] int32_t rounds() const { return rounds_; }
  [[nodiscard]] bool isStopped() const { return isStopped_; }

 private:
  [[nodiscard]] Round roundOf(Phase phase, Cost conflict) const;
  RoundResult step(Round& round);
  void runToEnd(Round round);

  Engine& engine_;
  CostModel costs_;
  Negotiator::Observer observer_;
  bool isStopped_ = false;
  int32_t rounds_ = 0;
  int32_t sweeps_ = 0;
  int32_t conflicts_ = 0;
};

}  // namespace mikami
