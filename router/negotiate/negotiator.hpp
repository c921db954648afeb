#pragma once

#include <functional>
#include <vector>

#include "router/negotiate/engine.hpp"

namespace mikami {

/// The schedule of negotiation: which rounds to run, at what costs, and when to stop.
class Negotiator {
 public:
  /// Hears of every round, and returns false to end all further work.
  using Observer = std::function<bool(Phase, int32_t round, const RoundResult&)>;

  /// By default, repair gives up after this many rounds with no gain.
  static constexpr int kPatience = 200;

  Negotiator(Engine& engine, Coord pitch, Observer observer, int patience = kPatience);

  /// Connects every net. Conflicts are allowed, at a price.
  void grow();

  /// Rips up and reroutes at conflicts, and at the places complained of, until no conflict is left
  /// or their number has long stopped falling.
  void repair(std::vector<Complaint> complaints = {});

  /// From now on, repair is as patient with its last few conflicts as with many.
  void insist();

  /// Reroutes every branch once more, for less wire and fewer vias, then repairs what that broke.
  void polish();

  /// The routes now, or earlier ones if a repair has failed and those had fewer conflicts.
  [[nodiscard]] Forest best() const;
  /// Brings an earlier `best()` up to date, and returns the trees that have changed.
  std::vector<NetId> update(Forest& forest) const;
  [[nodiscard]] int32_t rounds() const { return rounds_; }
  /// False if so many conflicts are left that finer work on the routes would be wasted.
  [[nodiscard]] bool isNearlySettled() const;
  [[nodiscard]] bool isStopped() const { return isStopped_; }

 private:
  RoundResult step(Round& round);
  [[nodiscard]] Round roundOf(Phase phase) const;
  void remember(int32_t conflicts);
  void forget();
  [[nodiscard]] Routes bestRoutes() const;
  [[nodiscard]] bool isFutile(const Round& round, int sinceGain) const;
  void noteStall(Round& round);

  Engine& engine_;
  CostModel baseCosts_;
  Observer observer_;
  int patience_;
  bool isStopped_ = false;
  bool isTight_ = false;
  bool insists_ = false;
  int32_t rounds_ = 0;
  int32_t sweeps_ = 0;
  int32_t conflicts_ = 0;
  int32_t stubborn_ = 0;  ///< The conflicts that the last repair left.
  int32_t rememberedConflicts_ = INT32_MAX;
};

}  // namespace mikami
