#pragma once

#include <cub/warp/warp_scan.cuh>

#include "cuda/teams.cuh"
#include "router/search/cost_probe.hpp"

// The warp-level probe with costs: 32 cells of a line at a time, with the lanes in the order of
// travel.

namespace mikami {

/// What one lane has of its line.
template <class Rule>
struct LaneStep {
  typename Rule::Sample last;
  typename Rule::Sample here;
  int cell;
  bool exists;  ///< Both cells are on the line.
};

/// A stretch of cells: the least cost at its end from within it, and the cost of crossing it.
struct CostedCells {
  Cost best;
  Cost across;
};
struct JoinCells {
  __device__ CostedCells operator()(CostedCells first, CostedCells second) const {
    return {std::min(first.best + second.across, second.best),
            std::min(first.across + second.across, Cost{kUnreachable})};
  }
};

/// A min-plus scan. Returns whether the lane changed its cell. `carried` is the cost of a probe
/// that comes in at the first lane and goes on from the last, and `kUnreachable` if there is none.
template <bool Forward, bool Plain, class Team>
__device__ bool advance(const CostProbe<Plain, Team>& rule,
                        const LaneStep<CostProbe<Plain, Team>>& lane, Cost& carried) {
  const auto matters = [&](Cost cost) {
    return cost < std::max(lane.here.arrival, lane.here.departure) &&
           rule.isPromising(lane.here, cost);
  };
  const Cost step = lane.exists ? rule.step(Forward, lane.last, lane.here) : kUnreachable;
  const Cost from = std::min(lane.last.departure, WarpTeam::leads() ? carried : Cost{kUnreachable});
  CostedCells stretch{std::min(from + step, Cost{kUnreachable}), step};
  carried = kUnreachable;
  // Most stretches are settled: then no cell improves on its neighbour, and the scan is saved.
  if (__any_sync(kWholeWarp, matters(stretch.best)) == 0) return false;
  using Scan = cub::WarpScan<CostedCells>;
  typename Scan::TempStorage unused;  // The scan is all shuffles.
  Scan(unused).InclusiveScan(stretch, stretch, JoinCells{});
  const bool arrives = matters(stretch.best);
  carried = __shfl_sync(kWholeWarp, arrives ? stretch.best : kUnreachable, kWarpSize - 1);
  return rule.lower(arrives, lane.cell, lane.here, stretch.best);
}

template <bool Forward, class Team, class Rule, class Watch>
__device__ bool sweepByWarp(const Line& line, const Rule& rule, Watch& watch) {
  const int turns = (line.count + kWarpSize - 1) / kWarpSize;
  const int offset = Forward ? WarpTeam::lane() : kWarpSize - 1 - WarpTeam::lane();
  bool hasChanged = false;
  bool isUnderWay = false;
  Cost carried = kUnreachable;
  MIKAMI_ROLLED
  for (int done = 0; done < turns; ++done) {
    const int turn = Forward ? done : turns - 1 - done;
    const uint32_t starts = line.starts[turn];
    if (starts == 0 && !isUnderWay) continue;
    const int i = turn * kWarpSize + offset;
    const int here = std::min(i, line.count - 1);
    const int last = std::min(std::max(Forward ? i - 1 : i + 1, 0), line.count - 1);
    const LaneStep<Rule> lane{rule.sample(line, last), rule.sample(line, here), line.cell(here),
                              i == here && last != here};
    __syncwarp();
    watch.visit(i == here ? 1 : 0);
    const bool changes = advance<Forward>(rule, lane, carried);
    watch.touch((i == here ? Rule::kWordsPerSample : 0) + (changes ? 1 : 0));
    __syncwarp();
    isUnderWay = carried != kUnreachable || (starts & (Forward ? 1U << (kWarpSize - 1) : 1U)) != 0;
    const unsigned changed = __ballot_sync(kWholeWarp, changes);
    if (changed == 0) continue;
    if (WarpTeam::leads()) {
      Team::Shared::setBits(line.crossings[turn], Forward ? changed : __brev(changed));
    }
    hasChanged = true;
  }
  return hasChanged;
}

/// Probes a line in both directions. Returns whether that changed a cell.
template <bool Plain, class Team, class Watch>
__device__ bool probeByWarp(const Line& line, const CostProbe<Plain, Team>& rule, Watch& watch) {
  const bool changedAhead = sweepByWarp<true, Team>(line, rule, watch);
  return sweepByWarp<false, Team>(line, rule, watch) || changedAhead;
}

}  // namespace mikami
