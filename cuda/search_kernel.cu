#include <bit>

#include "cuda/search_kernel.cuh"

namespace mikami {
namespace {

/// Fewer blocks run where their windows together would take more of the card than this part.
constexpr int kCardPartsPerScratch = 8;
/// Where windows lie in global memory, a block takes only this much, and leaves the rest as cache.
constexpr int kSharedBytesForLines = 63 * 1024;
constexpr int kWordsPerCacheLine = 32;

/// Loads a task's window, probes it, and traces the path back into the task's draft.
struct ConnectJob {
  State state;

  __device__ int64_t words(int i) const {
    const Task& task = state.tasks[state.searchOrder[i]];
    return task.outcome == Outcome::kIdle ? 0 : task.words;
  }

  __device__ void run(const Workplace& place, int i) const {
    connect(place.team, state, state.searchOrder[i], place.window, place.memory,
            [&](Window& window) {
              Unwatched watch;
              searchAs(
                  place.team, state.strategy.search, window,
                  [&] { place.probe<SearchKind::kMikami>(state.strategy, watch); },
                  [&] { place.probe<SearchKind::kCheapest>(state.strategy, watch); });
            });
  }
};

}  // namespace

SearchLauncher::SearchLauncher(Backend& backend, cudaStream_t stream)
    : stream_(stream), queue_(backend), scratch_(backend) {
  cudaDeviceProp device{};
  checked(cudaGetDeviceProperties(&device, 0), "find a GPU");
  cudaFuncAttributes kernel{};
  checked(cudaFuncGetAttributes(&kernel, searchKernel<ConnectJob>), "load the kernels");
  multiprocessors_ = device.multiProcessorCount;
  sharedBytes_ = static_cast<int>(device.sharedMemPerBlockOptin - kernel.sharedSizeBytes);
  mostScratchWords_ =
      static_cast<int64_t>(device.totalGlobalMem / kCardPartsPerScratch / sizeof(uint32_t));
}

SearchLaunch SearchLauncher::plan(const Strategy& strategy, int count, int64_t mostWords) {
  if (strategy.launch == Launching::kSingle) count = 1;
  const auto wordsPerPart = [](int bytes) {
    return bytes / int{sizeof(uint64_t)} / kMostTeams * 2;
  };
  SearchLaunch launch{.blocks = std::min(count, multiprocessors_), .queue = queue_.reserve(1)};
  // Teams are split only while there are searches for all.
  const unsigned perBlock = (count + launch.blocks - 1) / launch.blocks;
  launch.mostTeams =
      std::min<int>(std::bit_ceil(perBlock), 1 << static_cast<int>(strategy.sharing));
  launch.usesSharedMemory = strategy.memory == StateMemory::kShared;
  launch.sharesScratch = !launch.usesSharedMemory;
  launch.fittingWords = wordsPerPart(sharedBytes_) * kMostTeams;
  launch.sharedWordsPerPart =
      wordsPerPart(launch.usesSharedMemory ? sharedBytes_ : kSharedBytesForLines);
  if (launch.usesSharedMemory && !launch.sharesScratch &&
      mostWords <= launch.fittingWords - kWindowWords)
    return launch;

  const auto roundedUp = [](int64_t words) {
    return (words / kMostTeams / kWordsPerCacheLine + 1) * kWordsPerCacheLine * kMostTeams;
  };
  launch.blocks = static_cast<int>(
      std::clamp<int64_t>(mostScratchWords_ / roundedUp(mostWords), 1, launch.blocks));
  const int64_t forAllTeams = launch.sharesScratch ? std::min(mostWords * launch.mostTeams,
                                                              mostScratchWords_ / launch.blocks)
                                                   : 0;
  launch.scratchWordsPerPart = roundedUp(std::max(mostWords, forAllTeams)) / kMostTeams;
  launch.scratch = scratch_.reserve(launch.blocks * kMostTeams * launch.scratchWordsPerPart);
  return launch;
}

void SearchLauncher::connect(const State& state, int count, int64_t mostWords) {
  launch(ConnectJob{state}, state.strategy, count, mostWords);
}

}  // namespace mikami
