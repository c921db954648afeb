#include "router/negotiate/negotiator.hpp"

#include <algorithm>
#include <utility>

namespace mikami {
namespace {

// Prices are in pitches of wire, for each step or via.
/// A conflict is cheap at first, so that nobody takes a long way round for one that the other net
/// can leave more easily. Dearer ones give more wire and vias, and do not settle sooner.
constexpr Cost kGrowthConflict = 4;
constexpr Cost kRepairConflict = 8;
/// A few fights over a place make a conflict there dearer than a pair of vias.
constexpr Cost kConflictPerHistory = 4;
/// Keeps nets that can go elsewhere away from a place that others need.
constexpr Cost kHistory = 1;
/// Polishing may push another net aside to save a via.
constexpr Cost kPolishConflict = 4;
/// More than a via, so that the path that broke a rule is not found again.
constexpr Cost kFlaw = 8;
/// In sixteenths: a guide is left only for a shorter way.
constexpr uint32_t kOffGuideRate = 1;

/// Repair gives up after this many rounds with no gain if only as many conflicts are left as it
/// gave up on before.
constexpr int kPatienceWithStubborn = 20;
/// A gain is at least one in this many conflicts, so that a hopeless design does not creep on.
constexpr int kLeastGainOneIn = 50;
/// Most repairs are over by then, and never pay for a copy of the routes.
constexpr int kRoundsBeforeRemembering = 100;
/// This many are as a rule a few places that the input forces, and not congestion.
constexpr int kFewConflicts = 500;
/// By then only the largest nets are left, each round serving a handful.
constexpr int kMostPolishRounds = 64;

/// A round with wide windows takes a GPU as long for one as for a hundred, so they wait for each
/// other. Their turn comes twice as often after each stall: this many rounds that clear fewer than
/// one in four conflicts.
constexpr int kFirstRoundsPerWideRound = 8;
constexpr int kRoundsOfStall = 24;
constexpr int kStallOneIn = 4;
/// With this many conflicts left, a stall is no chance: the design is tight, and polishing must not
/// push nets aside.
constexpr int kConflictsOfTightDesign = 32;
constexpr Cost kTightPolishConflict = 256;
/// After a stall with fewer, about one neighbour of each conflict moves in a round.
constexpr int kStirredOneIn = 8;

/// Negotiation errs on the safe side, so its very last conflicts may be none. Once the widest
/// windows have had their turn, it soon leaves them to the checker.
constexpr int kLastConflicts = 8;
constexpr int kRoundsBeforeLeavingLast = 128;
constexpr int kPatienceWithLast = 48;

/// A net acts on one complaint a round, so they are spread over this many.
constexpr size_t kComplaintRounds = 8;

/// Deals each net's complaints out to rounds, the last round first.
std::vector<std::vector<Complaint>> byRound(std::vector<Complaint> complaints) {
  std::ranges::stable_sort(complaints, {}, &Complaint::net);
  std::vector<std::vector<Complaint>> rounds;
  size_t turn = 0;
  for (size_t i = 0; i < complaints.size(); ++i) {
    turn = i > 0 && complaints[i].net == complaints[i - 1].net ? (turn + 1) % kComplaintRounds : 0;
    if (turn == rounds.size()) rounds.emplace_back();
    rounds[turn].push_back(complaints[i]);
  }
  std::ranges::reverse(rounds);
  return rounds;
}

}  // namespace

Negotiator::Negotiator(Engine& engine, Coord pitch, Observer observer, int patience)
    : engine_(engine),
      baseCosts_(CostModel::forPitch(pitch)),
      observer_(std::move(observer)),
      patience_(patience) {
  baseCosts_.flaw = kFlaw * baseCosts_.pitch;
  baseCosts_.offGuideRate = kOffGuideRate;
}

Round Negotiator::roundOf(Phase phase) const {
  Round round{.phase = phase, .sweep = sweeps_, .costs = baseCosts_};
  CostModel& costs = round.costs;
  switch (phase) {
    case Phase::kGrow:
      costs.conflict = kGrowthConflict * costs.pitch;
      break;
    case Phase::kRepair:
      costs.conflict = kRepairConflict * costs.pitch;
      costs.conflictPerHistory = kConflictPerHistory * costs.pitch;
      costs.history = kHistory * costs.pitch;
      break;
    case Phase::kPolish:
      costs.conflict = (isTight_ ? kTightPolishConflict : kPolishConflict) * costs.pitch;
      break;
  }
  return round;
}

RoundResult Negotiator::step(Round& round) {
  const RoundResult result = engine_.run(round);
  ++round.numberInPhase;
  conflicts_ = result.conflicts;
  isStopped_ = !observer_(round.phase, ++rounds_, result);
  return result;
}

void Negotiator::grow() {
  Round round = roundOf(Phase::kGrow);
  while (step(round).waitingNets > 0 && !isStopped_) {
  }
}

void Negotiator::repair(std::vector<Complaint> complaints) {
  // Routes with fewer conflicts are no better if they still have what is complained of.
  if (!complaints.empty()) forget();
  std::vector<std::vector<Complaint>> pending = byRound(std::move(complaints));
  Round round = roundOf(Phase::kRepair);
  round.roundsPerWideRound = kFirstRoundsPerWideRound;
  int32_t toBeat = INT32_MAX;
  int32_t atLastLook = INT32_MAX;
  for (int sinceGain = 0; sinceGain < patience_ && !isStopped_; ++sinceGain) {
    if (!pending.empty()) {
      engine_.complain(pending.back());
      pending.pop_back();
    }
    step(round);
    if (conflicts_ == 0 && pending.empty()) {
      forget();
      break;
    }
    if (round.numberInPhase % kRoundsOfStall == 0) {
      if (conflicts_ > atLastLook - atLastLook / kStallOneIn) noteStall(round);
      atLastLook = conflicts_;
    }
    if (pending.empty() && isFutile(round, sinceGain)) break;
    if (conflicts_ >= toBeat || conflicts_ == 0) continue;
    toBeat = conflicts_ - conflicts_ / kLeastGainOneIn;
    sinceGain = 0;
    if (round.numberInPhase >= kRoundsBeforeRemembering) remember(conflicts_);
  }
  stubborn_ = conflicts_;
}

void Negotiator::insist() {
  if (!std::exchange(insists_, true)) stubborn_ = 0;
}

bool Negotiator::isFutile(const Round& round, int sinceGain) const {
  return (conflicts_ <= stubborn_ && sinceGain >= kPatienceWithStubborn) ||
         (!insists_ && conflicts_ <= kLastConflicts && sinceGain >= kPatienceWithLast &&
          round.numberInPhase >= kRoundsBeforeLeavingLast);
}

void Negotiator::noteStall(Round& round) {
  round.roundsPerWideRound = std::max(1, round.roundsPerWideRound / 2);
  if (conflicts_ < kConflictsOfTightDesign) {
    round.stirsOneIn = kStirredOneIn;
  } else {
    isTight_ = true;
  }
}

bool Negotiator::isNearlySettled() const { return !isStopped_ && conflicts_ <= kFewConflicts; }

void Negotiator::polish() {
  if (!isNearlySettled()) return;
  remember(conflicts_);
  ++sweeps_;
  Round round = roundOf(Phase::kPolish);
  while (step(round).waitingNets > 0 && round.numberInPhase < kMostPolishRounds && !isStopped_) {
  }
  repair();
}

void Negotiator::remember(int32_t conflicts) {
  if (conflicts >= rememberedConflicts_) return;
  engine_.remember();
  rememberedConflicts_ = conflicts;
}

void Negotiator::forget() { rememberedConflicts_ = INT32_MAX; }

Routes Negotiator::bestRoutes() const {
  return rememberedConflicts_ < conflicts_ ? Routes::kRemembered : Routes::kCurrent;
}

Forest Negotiator::best() const { return engine_.download(bestRoutes()); }

std::vector<NetId> Negotiator::update(Forest& forest) const {
  return engine_.update(forest, bestRoutes());
}

}  // namespace mikami
