#include <bit>

#include "cuda/search_kernel.cuh"

namespace mikami {
namespace {

/// A window that is well past shared memory keeps the round waiting, unless a crew searches it.
constexpr int64_t kMostWordsPerBlock = 1 << 16;
/// Where all lie in global memory, a crew gains only on those that take a block some milliseconds.
constexpr int64_t kMostWordsPerCachingBlock = 1 << 19;
/// 1.5 GB. Fewer crews, of more blocks each, run where their windows together would take more.
constexpr int64_t kMostWordsOfCrews = 3 << 27;
/// Where windows lie in global memory, a block takes only this much, and leaves the rest as cache.
constexpr int kSharedBytesForLines = 63 * 1024;

/// Probes a task's loaded window, and traces the path back into the task's draft.
struct ConnectJob {
  State state;
  TaskBatch batch;
  Strategy strategy;  ///< Fitted to the batch. That of the state still lays the windows out.

  __device__ int64_t words(int i) const {
    const Task& task = state.tasks[batch.number(state, i)];
    return task.outcome == Outcome::kIdle ? 0 : task.words;
  }

  __device__ void run(const Workplace& place, int i) const {
    Task& task = state.tasks[batch.number(state, i)];
    if (task.outcome == Outcome::kIdle) return;
    frameWindow(place.team, state, task, batch.cells[i], place.window);
    place.takeOver();
    Unwatched watch;
    searchAs(
        place.team, strategy.search, place.window,
        [&] { place.probe<SearchKind::kMikami>(strategy, watch); },
        [&] { place.probe<SearchKind::kCheapest>(strategy, watch); });
    PathTaker(place.team, state, task, place.window).run();
  }

  __device__ void help(const Crew& crew) const {
    Unwatched watch;
    helpToProbe(crew, strategy, watch);
  }
};

/// So that each sixteenth of it starts on a line of the cache.
int64_t shareFor(int64_t words) {
  constexpr int kStep = 32 * kMostTeams;
  return (words + kStep - 1) / kStep * kStep;
}

/// Labels are cleared 16 bytes at a time.
int wordsPerPart(int bytes) { return bytes / int{sizeof(uint4)} / kMostTeams * 4; }

}  // namespace

SearchLauncher::SearchLauncher(Backend& backend, cudaStream_t stream)
    : stream_(stream),
      taken_(backend),
      teamScratch_(backend),
      crewScratch_(backend),
      posts_(backend) {
  cudaFuncAttributes kernel{};
  checked(cudaFuncGetAttributes(&kernel, searchKernel<ConnectJob>), "start on a GPU");
  checked(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, 0),
          "count the multiprocessors");
  checked(cudaDeviceGetAttribute(&sharedBytes_, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0),
          "measure the shared memory");
  sharedBytes_ -= static_cast<int>(kernel.sharedSizeBytes);
}

int SearchLauncher::blocksFor(const SearchLaunch& launch, int count) const {
  return std::min(launch.mostCrews * kMostBlocksPerCrew + count, multiprocessors_);
}

SearchLaunch SearchLauncher::plan(const Strategy& strategy, int count, int64_t mostWords) {
  SearchLaunch launch;
  // Teams are split only while there are searches for all.
  const unsigned perBlock = (count + multiprocessors_ - 1) / multiprocessors_;
  launch.mostTeams =
      std::min<int>(std::bit_ceil(perBlock), 1 << static_cast<int>(strategy.sharing));
  launch.usesSharedMemory = strategy.memory == StateMemory::kShared;
  launch.fittingWords = wordsPerPart(sharedBytes_) * kMostTeams;
  launch.sharedWordsPerPart =
      wordsPerPart(launch.usesSharedMemory ? sharedBytes_ : kSharedBytesForLines);
  if (launch.usesSharedMemory && mostWords <= launch.fittingWords - kWindowWords) return launch;

  const int64_t wordsPerBlock =
      launch.usesSharedMemory ? kMostWordsPerBlock : kMostWordsPerCachingBlock;
  if (mostWords > wordsPerBlock) {
    const int64_t share = shareFor(mostWords);
    launch.mostCrews =
        std::clamp<int>(kMostWordsOfCrews / share, 1, std::min(count, multiprocessors_));
    launch.forCrews = {crewScratch_.reserve(launch.mostCrews * share), share};
    launch.posts = reinterpret_cast<CrewPost*>(posts_.reserve(multiprocessors_ * sizeof(CrewPost)));
  }
  const int teams =
      std::min(launch.mostTeams, launch.usesSharedMemory ? kMostLargeTeams : kMostTeams);
  const int64_t share = shareFor(std::min(teams * mostWords, wordsPerBlock));
  launch.forTeams = {teamScratch_.reserve(blocksFor(launch, count) * share), share};
  return launch;
}

/// On a plain grid, if there are searches for all teams and few would fit a block's shared memory,
/// that serves them better as a cache. With so large a one, threads read rows as well as warps do.
Strategy SearchLauncher::fitted(Strategy strategy, const SearchLoad& load) const {
  const int fitting = wordsPerPart(sharedBytes_) * kMostTeams;
  if (strategy.memory != StateMemory::kShared || strategy.launch == Launching::kSingle ||
      !load.isPlain || load.count < kMostTeams * multiprocessors_ ||
      load.meanWords * kMostLargeTeams <= fitting) {
    return strategy;
  }
  strategy.memory = StateMemory::kLinear;
  if (strategy.rows == RowMapping::kAdaptive) strategy.rows = RowMapping::kThread;
  // One warp would take too long over the largest.
  strategy.sharing = std::min(strategy.sharing, Sharing::kEight);
  return strategy;
}

void SearchLauncher::connect(const State& state, const TaskBatch& batch, const SearchLoad& load) {
  const Strategy strategy = fitted(state.strategy, load);
  launch(ConnectJob{state, batch, strategy}, strategy, load.count, load.mostWords);
}

}  // namespace mikami
