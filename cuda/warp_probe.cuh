#pragma once

#include <cub/warp/warp_scan.cuh>

#include "cuda/teams.cuh"
#include "router/search/line_probes.hpp"

namespace mikami {

/// A warp-level probe along a row: 32 cells at a time, as a min-plus scan.
struct WarpRowProbe {
  __device__ static void run(const ProbeLine& line) {
    probe<true>(line);
    probe<false>(line);
  }

 private:
  /// A stretch of cells: the least cost at its end from within it, and the cost of crossing it.
  struct Stretch {
    Cost best;
    Cost across;
  };
  struct Join {
    __device__ Stretch operator()(Stretch first, Stretch second) const {
      return {std::min(first.best + second.across, second.best),
              std::min(first.across + second.across, Cost{kUnreachable})};
    }
  };

  template <bool Forward>
  __device__ static void probe(const ProbeLine& line) {
    const int lane = WarpTeam::lane();
    const int chunks = (line.count + kWarpSize - 1) / kWarpSize;
    Cost carried = kUnreachable;
    for (int number = 0; number < chunks; ++number) {
      // Lanes are in the order of travel.
      const int chunk = Forward ? number : chunks - 1 - number;
      const int i = chunk * kWarpSize + (Forward ? lane : kWarpSize - 1 - lane);
      const int entered = Forward ? i - 1 : i;
      const Cost own = i < line.count ? costOf(line.labels[i]) : kUnreachable;
      const Cost step = entered >= 0 && entered + 1 < line.count
                            ? line.stepAfter(entered, line.cells[entered])
                            : kUnreachable;
      const Cost before = __shfl_up_sync(kWholeWarp, own, 1);
      const Cost arriving = (lane == 0 ? carried : before) + step;
      Cost cost = own;
      // Most stretches are settled: then no cell improves on its neighbour, and the scan is saved.
      if (__any_sync(kWholeWarp, arriving < own && line.isPromising(i, arriving)) != 0) {
        using Scan = cub::WarpScan<Stretch>;
        typename Scan::TempStorage unused;  // The scan is all shuffles.
        Stretch stretch{lane == 0 ? std::min(own, arriving) : own, step};
        Scan(unused).InclusiveScan(stretch, stretch, Join{});
        const bool improves = stretch.best < own && line.isPromising(i, stretch.best);
        if (improves) {
          cost = stretch.best;
          line.labels[i] = freshLabel(cost);
        }
        const unsigned improved = __ballot_sync(kWholeWarp, improves);
        if (lane == 0) Atomic::setBits(line.crossing[chunk], Forward ? improved : __brev(improved));
      }
      carried = __shfl_sync(kWholeWarp, cost, kWarpSize - 1);
    }
    __syncwarp();
  }
};

}  // namespace mikami
