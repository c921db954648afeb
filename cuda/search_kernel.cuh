#pragma once

#include "cuda/checked.cuh"
#include "cuda/search_launcher.cuh"
#include "cuda/search_team.cuh"

namespace mikami {

/// A team's shared memory starts with its `Window`.
inline constexpr int kWindowWords = sizeof(Window) / sizeof(uint32_t);

/// A job tells the `words(i)` of the window of each search, and `run(workplace, i)` does it.
///
/// Searches come by falling size. A block starts as one team, which halves whenever its next window
/// leaves room for another beside it. So the largest searches, which decide how long a round takes,
/// get whole multiprocessors, and small ones fill the card, all in one launch.
template <class Job>
__global__ void __launch_bounds__(kSearchThreads)
    searchKernel(const __grid_constant__ Job job, const __grid_constant__ SearchLaunch launch) {
  extern __shared__ __align__(alignof(Window)) uint32_t sharedMemory[];
  __shared__ int taken[kMostTeams];
  SearchTeam<> team;
  int parts = kMostTeams;
  const int64_t fair = launch.sharesScratch ? job.words((launch.first + launch.stop) / 2) *
                                                  (launch.stop - launch.first) / gridDim.x / 2
                                            : 0;
  for (int next = launch.first + static_cast<int>(blockIdx.x); next < launch.stop;) {
    const int64_t words = job.words(next);
    const auto fitsHalf = [&] {
      const bool fitsShared = words <= parts / 2 * launch.fittingWords / kMostTeams - kWindowWords;
      const bool fitsScratch = words <= parts / 2 * launch.scratchWordsPerPart;
      return (fitsShared && launch.usesSharedMemory) ||
             (fitsScratch && (fitsShared || words <= fair * (parts / 2) / kMostTeams));
    };
    bool isOurs = true;
    while (isOurs && parts * launch.mostTeams > kMostTeams && fitsHalf()) {
      parts /= 2;
      team.threads /= 2;
      isOurs = (threadIdx.x & team.threads) == 0;
    }
    if (isOurs) {
      uint32_t* shared = sharedMemory + team.firstPart() * launch.sharedWordsPerPart;
      const int room = parts * launch.sharedWordsPerPart - kWindowWords;
      const int64_t part = blockIdx.x * kMostTeams + team.firstPart();
      uint32_t* memory = launch.usesSharedMemory && words <= room
                             ? shared + kWindowWords
                             : launch.scratch + part * launch.scratchWordsPerPart;
      job.run({team, *reinterpret_cast<Window*>(shared), memory, shared + kWindowWords, room},
              next);
    }
    if (team.leads()) {
      taken[team.firstPart()] = launch.first + gridDim.x + atomicAdd(launch.queue, 1);
    }
    team.sync();
    next = taken[team.firstPart()];
    team.sync();
  }
}

template <class Job>
void SearchLauncher::launch(const Job& job, const Strategy& strategy, int count,
                            int64_t mostWords) {
  if (count == 0) return;
  SearchLaunch launch = plan(strategy, count, mostWords);
  const int bytes = launch.sharedWordsPerPart * kMostTeams * int{sizeof(uint32_t)};
  checked(
      cudaFuncSetAttribute(searchKernel<Job>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
      "reserve shared memory");
  checked(cudaMemsetAsync(launch.queue, 0, sizeof(int32_t), stream_), "clear the queue");
  const int perLaunch = strategy.launch == Launching::kSingle ? 1 : count;
  for (; launch.first < count; launch.first = launch.stop) {
    launch.stop = launch.first + perLaunch;
    searchKernel<<<launch.blocks, kSearchThreads, bytes, stream_>>>(job, launch);
    checked(cudaGetLastError(), "launch the searches");
  }
}

}  // namespace mikami
