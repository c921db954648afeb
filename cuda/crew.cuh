#pragma once

#include "cuda/search_team.cuh"

namespace mikami {

/// Where the blocks of a crew meet, in global memory. It must start as zero.
struct CrewPost {
  Window window;
  int32_t isDismissed;
  SearchKind search;
  /// Odd and even barriers count apart: arrivals in the low half, and raised flags in the high.
  unsigned long long arrivals[2];
};

/// What one block remembers of its crew's barriers, in shared memory.
struct CrewClock {
  uint32_t barriers;
  uint32_t flags[2];
  bool hasNewFlags;
};

/// Whole blocks that probe one huge window together. All must be running at once.
struct Crew {
  int blocks = 1;
  int rank = 0;
  CrewPost* post = nullptr;
  CrewClock* clock = nullptr;

  /// A barrier that tells every thread whether any of them passed true.
  __device__ __noinline__ bool meet(bool flag = false) const {
    const unsigned long long flags = __syncthreads_or(flag) != 0 ? 1 : 0;
    if (threadIdx.x == 0) {
      const uint32_t parity = clock->barriers % 2;
      const uint32_t expected = (clock->barriers++ / 2 + 1) * blocks;
      __threadfence();
      Atomic::add(post->arrivals[parity], flags << 32U | 1U);
      unsigned long long seen = 0;
      do {
        seen = Atomic::load(post->arrivals[parity]);
      } while (static_cast<uint32_t>(seen) != expected);
      __threadfence();
      clock->hasNewFlags = seen >> 32U != clock->flags[parity];
      clock->flags[parity] = seen >> 32U;
    }
    __syncthreads();
    return clock->hasNewFlags;
  }
};

/// The threads that probe a window in global memory: a team of one block, or a crew of several.
struct CrewTeam : WarpProbes {
  static constexpr bool kIsInSharedMemory = false;

  SearchTeam<> own;
  const Crew& crew;
  int blocks = crew.blocks;
  /// The blocks take turns by warps, so that a few lines spread over all multiprocessors.
  int number = (own.groupIndex() * blocks + crew.rank) * kWarpSize + WarpTeam::lane();

  __device__ int lane() const { return number; }
  __device__ int size() const { return blocks * own.size(); }
  __device__ bool leads() const { return number == 0; }
  __device__ void sync() const { blocks == 1 ? own.sync() : static_cast<void>(crew.meet()); }
  __device__ bool any(bool flag) const { return blocks == 1 ? own.any(flag) : crew.meet(flag); }

  __device__ int groupIndex() const { return static_cast<unsigned>(number) / kWarpSize; }
  __device__ int groupCount() const { return blocks * own.groupCount(); }

  template <class T>
  __device__ static T* narrowed(T* pointer) {
    return pointer;
  }
};

}  // namespace mikami
