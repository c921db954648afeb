#pragma once

#include "cuda/teams.cuh"
#include "router/search/classic_probes.hpp"

// The warp-level probe of the classic search: ballots turn 32 cells of a line into masks, in which
// a sum finds the next obstacle.

namespace mikami {

/// A bit for each of the cells.
struct CellMasks {
  uint32_t opensBack;   ///< It does not close the step from the cell before.
  uint32_t opensAhead;  ///< Nor the step to the next.
  uint32_t goesOn;      ///< A line that reaches it may go on.
  uint32_t starts;
};

/// Whether lines cross the two ends of the 32 cells.
struct Crossing {
  bool ahead = false;
  bool back = false;
};

/// The carry of a sum runs from each entry through the open steps after it.
__device__ inline uint32_t runFrom(uint32_t entered, uint32_t open) {
  open |= entered;
  return (((open + entered) ^ open) & open) | entered;
}

/// The cells that lines reach from the starts, and from those that come in. `crossing` then has
/// those that leave.
__device__ inline uint32_t spread(const CellMasks& cells, Crossing& crossing) {
  constexpr uint32_t kFirst = 1;
  constexpr uint32_t kLast = 1U << (kWarpSize - 1);
  const uint32_t steps = cells.opensAhead & cells.opensBack >> 1U;
  const uint32_t fromBefore = crossing.ahead ? cells.opensBack & kFirst : 0;
  const uint32_t fromAfter = crossing.back ? cells.opensAhead & kLast : 0;
  const uint32_t ahead =
      runFrom((steps & cells.starts) << 1U | fromBefore, (steps & cells.goesOn) << 1U);
  const uint32_t back = __brev(runFrom(__brev((steps & cells.starts >> 1U) | fromAfter),
                                       __brev(steps & cells.goesOn >> 1U)));
  crossing = {((ahead | cells.starts) & cells.goesOn & cells.opensAhead & kLast) != 0,
              ((back | cells.starts) & cells.goesOn & cells.opensBack & kFirst) != 0};
  return ahead | back;
}

/// Probes a line in both directions. Returns whether that changed a cell.
template <class Team, class Watch>
__device__ bool probeByWarp(const Line& line, const ClassicProbe<Team>& rule, Watch& watch) {
  bool hasChanged = false;
  const auto probe = [&](int turn, Crossing crossing) {
    const int i = turn * kWarpSize + WarpTeam::lane();
    const bool exists = i < line.count;
    const auto here = rule.sample(line, exists ? i : 0);
    CellMasks cells{__ballot_sync(kWholeWarp, exists & rule.joins(0, here.word)),
                    __ballot_sync(kWholeWarp, exists & rule.joins(here.word, 0)),
                    __ballot_sync(kWholeWarp, !rule.ends(here)),
                    __ballot_sync(kWholeWarp, exists & rule.starts(here))};
    // On the way back, the lines from these starts are drawn already.
    if (crossing.back) cells.goesOn &= ~std::exchange(cells.starts, 0);
    __syncwarp();
    const bool arrives = (spread(cells, crossing) >> WarpTeam::lane() & 1U) != 0;
    const bool changes = rule.reach(arrives, line.cell(i), here);
    watch.visit(exists ? 1 : 0);
    watch.touch((exists ? ClassicProbe<Team>::kWordsPerSample : 0) + (changes ? 1 : 0));
    __syncwarp();
    const uint32_t changed = __ballot_sync(kWholeWarp, changes);
    if (changed != 0 && WarpTeam::leads()) Team::Shared::setBits(line.crossings[turn], changed);
    hasChanged = hasChanged || changed != 0;
    return crossing;
  };
  bool comesAhead = false;
  MIKAMI_ROLLED
  for (int turn = 0; turn * kWarpSize < line.count; ++turn) {
    if (line.starts[turn] == 0 && !comesAhead) continue;
    Crossing crossing = probe(turn, {.ahead = comesAhead});
    comesAhead = crossing.ahead;
    MIKAMI_ROLLED
    for (int before = turn - 1; crossing.back && before >= 0; --before) {
      crossing = probe(before, {.back = true});
    }
  }
  return hasChanged;
}

}  // namespace mikami
