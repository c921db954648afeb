#include "router/maze/grid_negotiator.hpp"

namespace mikami {
namespace {

// Prices are in percent of a way round another net, which is `CostModel::pitch`.
/// Cheaper conflicts at the start leave many more to repair, and dearer ones make long detours.
constexpr Cost kGrowthConflict = 60;
/// Repair starts low and rises slowly, so that the net with the cheaper way out is the one to move.
constexpr Cost kRepairConflict = 22;
constexpr Cost kConflictPerRound = 2;
constexpr Cost kConflictPerHistory = 10;
/// Low enough for a net to undo its detours.
constexpr Cost kPolishConflict = 18;

/// Repair gives up after this many rounds that leave no fewer conflicts.
constexpr int kPatience = 40;
/// A gain is at least one in this many conflicts, so that a hopeless grid does not creep on.
constexpr int kLeastGainOneIn = 20;
/// Keeps the price of a conflict below a word's, and a serial search's buckets few.
constexpr int kMostRisingRounds = 500;

}  // namespace

Round GridNegotiator::roundOf(Phase phase, Cost conflict) const {
  Round round{.phase = phase, .sweep = sweeps_, .costs = costs_};
  round.costs.conflict = 1 + conflict * costs_.pitch / 100;
  return round;
}

RoundResult GridNegotiator::step(Round& round) {
  const RoundResult result = engine_.run(round);
  ++round.numberInPhase;
  isStopped_ = !observer_(round.phase, ++rounds_, result);
  return result;
}

void GridNegotiator::runToEnd(Round round) {
  while (!isStopped_ && step(round).waitingNets > 0) {
  }
}

void GridNegotiator::grow() { runToEnd(roundOf(Phase::kGrow, kGrowthConflict)); }

void GridNegotiator::repair() {
  int32_t toBeat = INT32_MAX;
  for (int number = 0, sinceGain = 0; sinceGain < kPatience && !isStopped_; ++number) {
    const Cost rise = std::min(number, kMostRisingRounds) * kConflictPerRound;
    Round round = roundOf(Phase::kRepair, kRepairConflict + rise);
    round.numberInPhase = number;
    round.costs.conflictPerHistory = kConflictPerHistory * costs_.pitch / 100;
    conflicts_ = step(round).conflicts;
    if (conflicts_ == 0) return;
    sinceGain = conflicts_ < toBeat ? 0 : sinceGain + 1;
    if (sinceGain == 0) toBeat = conflicts_ - conflicts_ / kLeastGainOneIn;
  }
}

void GridNegotiator::polish() {
  ++sweeps_;
  runToEnd(roundOf(Phase::kPolish, kPolishConflict));
}

void GridNegotiator::settle() {
  constexpr Cost kForbidding = 2000;
  ++sweeps_;
  runToEnd(roundOf(Phase::kPolish, kForbidding));
}

}  // namespace mikami
