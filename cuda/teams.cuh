#pragma once

#include "router/parallel/team.hpp"

// The device's counterparts of `SerialTeam`.

namespace mikami {

inline constexpr int kWarpSize = 32;
inline constexpr unsigned kWholeWarp = ~0U;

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
      visit(__ffs(static_cast<int>(flags)) - 1);
    }
  }

  __device__ static WarpTeam group() { return {}; }
  __device__ static int groupIndex() { return 0; }
  __device__ static int groupCount() { return 1; }
};

}  // namespace mikami
