#pragma once

#include "cuda/crew.cuh"
#include "router/search/classic_path.hpp"
#include "router/search/line_probes.hpp"

namespace mikami {

template <SearchKind Kind, class Team, class Watch>
__device__ void probeAs(const Team& team, Window& window, const Strategy& strategy, Watch& watch) {
  if constexpr (Kind == SearchKind::kMikami) {
    probeClassic(team, window, strategy, watch);
  } else {
    probeCheapest(team, window, strategy, watch);
  }
}

// These two are out of line, so that the probes have all registers to themselves.

template <SearchKind Kind, class Watch>
__device__ __noinline__ void probeInSharedMemory(int threads, Window& window,
                                                 const Strategy& strategy, Watch& watch) {
  probeAs<Kind>(SearchTeam<true>{{}, threads}, *inSharedMemory(&window), strategy, watch);
}

template <SearchKind Kind, class Watch>
__device__ __noinline__ void probeInGlobalMemory(int threads, const Crew& crew, Window& window,
                                                 const Strategy& strategy, Watch& watch) {
  probeAs<Kind>(CrewTeam{{}, {{}, threads}, crew}, window, strategy, watch);
}

/// What a team has for one search. If it leads a crew, the other blocks join in for the probes.
struct Workplace {
  SearchTeam<> team;
  const Crew& crew;
  Window& window;        ///< In shared memory.
  uint32_t* memory;      ///< For the words that the search writes.
  uint32_t* sharedRoom;  ///< Equal to `memory` if those fit.
  int sharedWords;

  __device__ bool isInSharedMemory() const { return memory == sharedRoom; }

  /// Gives a window that is framed over its loaded cells the memory for its search. Probes only
  /// read the cells, so those stay where they are, and leave room for twice the searches.
  __device__ void takeOver() const {
    if (team.leads()) window.searchIn(memory);
    team.sync();
  }

  /// Searches the window that the team has taken over.
  template <SearchKind Kind, class Watch>
  __device__ void probe(const Strategy& strategy, Watch& watch) const {
    if (isInSharedMemory()) return probeInSharedMemory<Kind>(team.threads, window, strategy, watch);
    if (crew.blocks == 1) {
      if (team.leads() && window.size.lineWords() <= sharedWords) window.lineMemory = sharedRoom;
      team.sync();
      return probeInGlobalMemory<Kind>(team.threads, crew, window, strategy, watch);
    }
    CrewPost& post = *crew.post;
    if (team.leads()) {
      post.window = window;
      post.search = Kind;
    }
    crew.meet();
    probeInGlobalMemory<Kind>(team.threads, crew, post.window, strategy, watch);
    crew.meet();
    if (team.leads()) window.best = post.window.best;
    team.sync();
  }
};

/// What the other blocks of a crew do, until they are dismissed.
template <class Watch>
__device__ void helpToProbe(const Crew& crew, const Strategy& strategy, Watch& watch) {
  CrewPost& post = *crew.post;
  for (crew.meet(); post.isDismissed == 0; crew.meet()) {
    if (post.search == SearchKind::kMikami) {
      probeInGlobalMemory<SearchKind::kMikami>(kSearchThreads, crew, post.window, strategy, watch);
    } else {
      probeInGlobalMemory<SearchKind::kCheapest>(kSearchThreads, crew, post.window, strategy,
                                                 watch);
    }
    crew.meet();
  }
}

__device__ inline void dismiss(const Crew& crew) {
  if (threadIdx.x == 0) crew.post->isDismissed = 1;
  crew.meet();
}

}  // namespace mikami
