#pragma once

#include "router/parallel/bits.hpp"
#include "router/parallel/team.hpp"

// The device's counterparts of `SerialTeam`.

namespace mikami {

inline constexpr int kWarpSize = 32;
inline constexpr unsigned kWholeWarp = ~0U;

/// Neighbouring lanes of a warp that share work, but never wait for each other.
struct Slice {
  /// A via's pad presses on about twice as many cells, and finding them is as much work again.
  static constexpr int kUsualLanes = 8;

  int lanes = kUsualLanes;  ///< A power of two.

  __device__ int lane() const { return static_cast<int>(threadIdx.x) & (lanes - 1); }
  __device__ int size() const { return lanes; }
};

struct WarpTeam {
  using Shared = Atomic;

  __device__ static int lane() { return static_cast<int>(threadIdx.x) % kWarpSize; }
  __device__ static int size() { return kWarpSize; }
  __device__ static bool leads() { return lane() == 0; }
  __device__ static void sync() { __syncwarp(); }
  __device__ static bool any(bool flag) {
    __syncwarp();
    return __any_sync(kWholeWarp, flag) != 0;
  }
  __device__ static int rank(bool flag, int& total) {
    const unsigned flags = __ballot_sync(kWholeWarp, flag);
    total += __popc(flags);
    return __popc(flags & ((1U << lane()) - 1));
  }
  template <class Visit>
  __device__ static void forEachFlagged(bool flag, Visit visit) {
    for (unsigned flags = __ballot_sync(kWholeWarp, flag); flags != 0; flags &= flags - 1) {
      visit(lowestBit(flags));
    }
  }
  template <class Visit>
  __device__ static void forEachFlaggedInSlices(bool flag, Visit visit) {
    unsigned flags = __ballot_sync(kWholeWarp, flag);
    const int count = __popc(flags);
    const Slice slice{count > 2 ? Slice::kUsualLanes : count == 2 ? kWarpSize / 2 : kWarpSize};
    while (flags != 0) {
      unsigned own = 0;
      for (int first = 0; first < kWarpSize; first += slice.lanes, flags &= flags - 1) {
        if (lane() >= first) own = flags;
      }
      if (own != 0) visit(slice, lowestBit(own));
      __syncwarp();
    }
  }
  template <class Test>
  __device__ static int firstWhere(int count, Test test) {
    for (int first = 0; first < count; first += kWarpSize) {
      const int own = first + lane();
      const unsigned passed = __ballot_sync(kWholeWarp, own < count && test(own));
      if (passed != 0) return first + lowestBit(passed);
    }
    return count;
  }

  __device__ static WarpTeam group() { return {}; }
  __device__ static int groupIndex() { return 0; }
  __device__ static int groupCount() { return 1; }
};

}  // namespace mikami
