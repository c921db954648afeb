#pragma once

#include "router/parallel/bits.hpp"
#include "router/parallel/team.hpp"

// The device's counterparts of `SerialTeam`.

namespace mikami {

inline constexpr int kWarpSize = 32;
inline constexpr unsigned kWholeWarp = ~0U;
/// About what a large GPU runs at once. Items get more lanes only while they do not fill it.
inline constexpr int kThreadsToFill = 1 << 17;

/// Neighbouring lanes of a warp.
struct Slice {
  using Shared = Atomic;
  /// A via's pad presses on a few times as many cells, and finding them is as much work again.
  static constexpr int kLeastLanes = 4;

  int lanes = kLeastLanes;  ///< A power of two.

  __device__ int lane() const { return static_cast<int>(threadIdx.x) & (lanes - 1); }
  __device__ int size() const { return lanes; }
  __device__ bool leads() const { return lane() == 0; }
  __device__ bool any(bool flag) const { return __any_sync(members(), flag) != 0; }
  template <class T>
  __device__ T from(int member, T value) const {
    return __shfl_sync(members(), value, member, lanes);
  }
  template <class Visit>
  __device__ void forEachFlagged(bool flag, Visit visit) const {
    for (unsigned flags = __ballot_sync(members(), flag) & members(); flags != 0;
         flags &= flags - 1)
      visit(lowestBit(flags) & (lanes - 1));
  }

  __device__ unsigned members() const {
    return kWholeWarp >> (kWarpSize - lanes) << (threadIdx.x % kWarpSize & -lanes);
  }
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
  template <class T>
  __device__ static T from(int member, T value) {
    return Slice{kWarpSize}.from(member, value);
  }
  template <class Visit>
  __device__ static void forEachFlagged(bool flag, Visit visit) {
    Slice{kWarpSize}.forEachFlagged(flag, visit);
  }
  __device__ static int rank(bool flag, int& total) {
    const unsigned flags = __ballot_sync(kWholeWarp, flag);
    total += __popc(flags);
    return __popc(flags & ((1U << lane()) - 1));
  }
  template <class Visit>
  __device__ static void forEachFlaggedInSlices(bool flag, Visit visit) {
    unsigned flags = __ballot_sync(kWholeWarp, flag);
    const int count = __popc(flags);
    const int slicesLog = kWarpSize - __clz(std::max(count - 1, 0));
    const Slice slice{std::max(kWarpSize >> slicesLog, int{Slice::kLeastLanes})};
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

struct BlockTeam {
  using Shared = Atomic;
  static constexpr bool kHasWarps = true;

  __device__ static int lane() { return static_cast<int>(threadIdx.x); }
  __device__ static int size() { return static_cast<int>(blockDim.x); }
  __device__ static bool leads() { return lane() == 0; }
  __device__ static void sync() { __syncthreads(); }
  __device__ static bool any(bool flag) { return __syncthreads_or(flag) != 0; }

  __device__ static WarpTeam group() { return {}; }
  __device__ static int groupIndex() { return static_cast<int>(threadIdx.x / kWarpSize); }
  __device__ static int groupCount() { return static_cast<int>(blockDim.x / kWarpSize); }
};

}  // namespace mikami
