#pragma once

#include "cuda/warp_probe.cuh"
#include "router/search/classic_path.hpp"
#include "router/search/line_probes.hpp"

namespace mikami {

/// One block fills a multiprocessor, and splits into teams as its searches get smaller.
inline constexpr int kSearchThreads = 1024;
/// A block has this many barriers.
inline constexpr int kMostTeams = 16;

/// Updates of words that only one block sees. Unlike `Atomic`'s, these become the fast instructions
/// for shared memory where the compiler knows the word to lie there.
struct BlockAtomic : Atomic {
  using Atomic::add;
  using Atomic::min;
  using Atomic::setBits;
  __device__ static int32_t add(int32_t& word, int32_t value) {
    return atomicAdd_block(&word, value);
  }
  __device__ static uint32_t min(uint32_t& word, uint32_t value) {
    return atomicMin_block(&word, value);
  }
  __device__ static uint32_t setBits(uint32_t& word, uint32_t bits) {
    return atomicOr_block(&word, bits);
  }
};

/// Tells the compiler that a pointer is to shared memory.
template <class T>
__device__ T* inSharedMemory(T* pointer) {
  __builtin_assume(__isShared(pointer));
  return pointer;
}

/// The threads of one search: an aligned part of a block, with a barrier of its own. If
/// `IsInSharedMemory`, its window is known to lie there.
template <bool IsInSharedMemory = false>
struct SearchTeam {
  using Shared = BlockAtomic;
  static constexpr bool kHasWarps = true;
  static constexpr bool kIsInSharedMemory = IsInSharedMemory;

  int threads = kSearchThreads;  ///< A power of two.

  __device__ int lane() const { return static_cast<int>(threadIdx.x) & (threads - 1); }
  __device__ int size() const { return threads; }
  __device__ bool leads() const { return lane() == 0; }
  /// Its first sixteenth of the block, which also numbers its barrier.
  __device__ int firstPart() const {
    return static_cast<int>((threadIdx.x & -threads) / (kSearchThreads / kMostTeams));
  }

  __device__ void sync() const {
    __syncwarp();
    asm volatile("bar.sync %0, %1;" : : "r"(firstPart()), "r"(threads) : "memory");
  }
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

  __device__ static WarpTeam group() { return {}; }
  __device__ int groupIndex() const { return static_cast<unsigned>(lane()) / kWarpSize; }
  __device__ int groupCount() const { return static_cast<unsigned>(threads) / kWarpSize; }

  template <class T>
  __device__ static T* narrowed(T* pointer) {
    if constexpr (IsInSharedMemory) pointer = inSharedMemory(pointer);
    return pointer;
  }

  template <class Rule, class Watch>
  __device__ static bool sweepByWarp(const Line& line, const Rule& rule, Watch& watch) {
    const bool changedAhead = probeByWarp<true, SearchTeam>(line, rule, watch);
    return probeByWarp<false, SearchTeam>(line, rule, watch) || changedAhead;
  }
};

/// Out of line, so that the probes have all registers to themselves.
template <SearchKind Kind, bool IsInSharedMemory, class Watch>
__device__ __noinline__ void probeAs(int threads, Window& window, const Strategy& strategy,
                                     Watch& watch) {
  const SearchTeam<IsInSharedMemory> team{threads};
  if constexpr (Kind == SearchKind::kMikami) {
    probeClassic(team, *inSharedMemory(&window), strategy, watch);
  } else {
    probeCheapest(team, *inSharedMemory(&window), strategy, watch);
  }
}

/// What a team has for one search.
struct Workplace {
  SearchTeam<> team;
  Window& window;        ///< In shared memory.
  uint32_t* memory;      ///< For the window's words.
  uint32_t* sharedRoom;  ///< Equal to `memory` if those fit.
  int sharedWords;

  __device__ bool isInSharedMemory() const { return memory == sharedRoom; }

  /// Searches the window, which the team has loaded.
  template <SearchKind Kind, class Watch>
  __device__ void probe(const Strategy& strategy, Watch& watch) const {
    if (isInSharedMemory()) return probeAs<Kind, true>(team.threads, window, strategy, watch);
    if (team.leads() && window.size.lineWords() <= sharedWords) window.lineMemory = sharedRoom;
    team.sync();
    probeAs<Kind, false>(team.threads, window, strategy, watch);
  }
};

}  // namespace mikami
