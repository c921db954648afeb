#pragma once

#include "cuda/classic_warp_probe.cuh"
#include "cuda/cost_warp_probe.cuh"

namespace mikami {

/// One block fills a multiprocessor, and splits into teams as its searches get smaller. With twice
/// the threads, each has too few registers, and what it spills misses the small cache that is left.
inline constexpr int kSearchThreads = 512;
/// A block has this many barriers.
inline constexpr int kMostTeams = 16;

/// Unlike `Atomic`'s, these updates become the fast instructions for shared memory where the
/// compiler knows the word to lie there.
struct TeamAtomic : Atomic {
  using Atomic::add;
  using Atomic::min;
  using Atomic::setBits;
  __device__ static int32_t add(int32_t& word, int32_t value) { return atomicAdd(&word, value); }
  __device__ static uint32_t exchange(uint32_t& word, uint32_t value) {
    return atomicExch(&word, value);
  }
  __device__ static uint32_t min(uint32_t& word, uint32_t value) { return atomicMin(&word, value); }
  __device__ static uint32_t setBits(uint32_t& word, uint32_t bits) {
    return atomicOr(&word, bits);
  }
};

/// The part of a block's shared memory that its teams divide among them.
__device__ inline uint32_t* sharedMemory() {
  extern __shared__ __align__(sizeof(uint4)) uint32_t words[];
  return words;
}

/// The same pointer, in a form from which the compiler sees that it is to shared memory. Told so by
/// `__builtin_assume`, nvcc 13.0 takes the vias of a plain grid for unreachable code.
template <class T>
__device__ T* inSharedMemory(T* pointer) {
  const auto offset = static_cast<uint32_t>(__cvta_generic_to_shared(pointer)) -
                      static_cast<uint32_t>(__cvta_generic_to_shared(sharedMemory()));
  return reinterpret_cast<T*>(reinterpret_cast<char*>(sharedMemory()) + offset);
}

/// Waits until so many threads of the block have come to one of its barriers.
__device__ inline void meetAt(int barrier, int threads) {
  __syncwarp();
  asm volatile("bar.sync %0, %1;" : : "r"(barrier), "r"(threads) : "memory");
}

/// What all teams that probe have in common.
struct WarpProbes {
  using Shared = TeamAtomic;
  static constexpr bool kHasWarps = true;

  __device__ static WarpTeam group() { return {}; }

  template <class Rule, class Watch>
  __device__ static bool probe(const Line& line, const Rule& rule, Watch& watch) {
    return probeByWarp(line, rule, watch);
  }
};

/// The threads of one search: an aligned part of a block, with a barrier of its own. If
/// `IsInSharedMemory`, its window is known to lie there.
template <bool IsInSharedMemory = false>
struct SearchTeam : WarpProbes {
  static constexpr bool kIsInSharedMemory = IsInSharedMemory;

  int threads = kSearchThreads;  ///< A power of two.

  __device__ int lane() const { return static_cast<int>(threadIdx.x) & (threads - 1); }
  __device__ int size() const { return threads; }
  __device__ bool leads() const { return lane() == 0; }
  /// Its first sixteenth of the block, which also numbers its barrier.
  __device__ int firstPart() const {
    return static_cast<int>((threadIdx.x & -threads) / (kSearchThreads / kMostTeams));
  }

  __device__ void sync() const { meetAt(firstPart(), threads); }
  __device__ bool any(bool flag) const {
    int result = flag ? 1 : 0;
    __syncwarp();
    asm volatile(
        "{ .reg .pred p; setp.ne.s32 p, %0, 0; bar.red.or.pred p, %1, %2, p; selp.s32 %0, 1, 0, p; "
        "}"
        : "+r"(result)
        : "r"(firstPart()), "r"(threads)
        : "memory");
    return result != 0;
  }

  __device__ int groupIndex() const { return static_cast<unsigned>(lane()) / kWarpSize; }
  __device__ int groupCount() const { return static_cast<unsigned>(threads) / kWarpSize; }

  template <class T>
  __device__ static T* narrowed(T* pointer) {
    if constexpr (IsInSharedMemory) pointer = inSharedMemory(pointer);
    return pointer;
  }
};

}  // namespace mikami
