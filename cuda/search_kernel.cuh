#pragma once

#include "cuda/checked.cuh"
#include "cuda/search_launcher.cuh"
#include "cuda/workplace.cuh"

namespace mikami {

/// A team's shared memory starts with its `Window`.
inline constexpr int kWindowWords = sizeof(Window) / sizeof(uint32_t);
/// Beyond this, a crew waits for its longest line and its barriers, and no longer for lanes.
inline constexpr int kMostBlocksPerCrew = 16;

/// One block's part in a launch. A job tells the `words(i)` of the window of each search,
/// `run(workplace, i)` does it, and `help(crew)` joins in its probes.
///
/// Searches come by falling size. The huge ones go to crews of blocks. After that a block is one
/// team, which halves whenever its next window leaves room for another beside it. So the largest
/// searches, which decide how long a round takes, get the most lanes, and small ones fill the card.
template <class Job>
class SearchBlock {
 public:
  __device__ SearchBlock(const Job& job, const SearchLaunch& launch, uint32_t* shared, int* taken)
      : job_(job), launch_(launch), shared_(shared), taken_(taken) {}

  __device__ void run(CrewClock& clock) {
    const int firstSmall = launch_.mostCrews > 0 ? firstThatFitsBlock() : launch_.first;
    Crew crew;
    uint32_t* crewMemory = joinCrew(firstSmall - launch_.first, clock, crew);
    if (crew.rank > 0) {
      job_.help(crew);
      crew = {};
      crewMemory = nullptr;
    }
    // One loop for both kinds of search, since the job is large and would be compiled twice.
    while (true) {
      const bool isHuge = crewMemory != nullptr;
      const int next = isHuge ? launch_.first + take(0) : firstSmall + take(1);
      if (next < (isHuge ? firstSmall : launch_.stop)) {
        const int64_t words = job_.words(next);
        if (isHuge || splitFor(words)) job_.run(workplace(crew, words, crewMemory), next);
        continue;
      }
      if (!isHuge) return;
      if (crew.blocks > 1) dismiss(crew);
      crew = {};
      crewMemory = nullptr;
    }
  }

 private:
  __device__ int parts() const { return team_.threads / (kSearchThreads / kMostTeams); }

  __device__ int firstThatFitsBlock() const {
    int low = launch_.first;
    for (int high = launch_.stop; low < high;) {
      const int middle = (low + high) / 2;
      job_.words(middle) > launch_.forTeams.share ? low = middle + 1 : high = middle;
    }
    return low;
  }

  /// Returns the crew's memory, or null if this block is in none.
  __device__ uint32_t* joinCrew(int hugeSearches, CrewClock& clock, Crew& crew) const {
    const int crews = std::min(hugeSearches, launch_.mostCrews);
    if (crews == 0) return nullptr;
    const int blocks = std::min<int>(gridDim.x / crews, int{kMostBlocksPerCrew});
    const int number = static_cast<int>(blockIdx.x) / blocks;
    if (number >= crews) return nullptr;
    if (threadIdx.x == 0) clock = {};
    crew = {blocks, static_cast<int>(blockIdx.x) % blocks, launch_.posts + number, &clock};
    return launch_.forCrews.words + number * launch_.forCrews.share;
  }

  /// Draws a number from one of the two counters.
  __device__ int take(int counter) const {
    int& taken = taken_[team_.firstPart()];
    if (team_.leads()) taken = atomicAdd(launch_.taken + counter, 1);
    team_.sync();
    const int number = taken;
    team_.sync();
    return number;
  }

  /// Returns false in the halves that leave this window to another.
  __device__ bool splitFor(int64_t words) {
    while (parts() * launch_.mostTeams > kMostTeams) {
      const int half = parts() / 2;
      const bool isSmall = words <= half * (launch_.fittingWords / kMostTeams) - kWindowWords;
      const bool fitsScratch = words <= half * (launch_.forTeams.share / kMostTeams);
      if (!(launch_.usesSharedMemory ? isSmall : fitsScratch)) break;
      team_.threads /= 2;
      if ((threadIdx.x & team_.threads) != 0) return false;
    }
    return true;
  }

  __device__ Workplace workplace(const Crew& crew, int64_t words, uint32_t* memory) const {
    uint32_t* shared = shared_ + team_.firstPart() * launch_.sharedWordsPerPart;
    const int room = parts() * launch_.sharedWordsPerPart - kWindowWords;
    if (memory == nullptr) {
      const int64_t part = blockIdx.x * kMostTeams + team_.firstPart();
      memory = launch_.usesSharedMemory && words <= room
                   ? shared + kWindowWords
                   : launch_.forTeams.words + part * (launch_.forTeams.share / kMostTeams);
    }
    return {team_, crew, *reinterpret_cast<Window*>(shared), memory, shared + kWindowWords, room};
  }

  const Job& job_;
  const SearchLaunch& launch_;
  uint32_t* shared_;
  int* taken_;
  SearchTeam<> team_;
};

template <class Job>
__global__ void __launch_bounds__(kSearchThreads)
    searchKernel(const __grid_constant__ Job job, const __grid_constant__ SearchLaunch launch) {
  __shared__ int taken[kMostTeams];
  __shared__ CrewClock clock;
  SearchBlock(job, launch, sharedMemory(), taken).run(clock);
}

template <class Job>
void SearchLauncher::launch(const Job& job, const Strategy& strategy, int count,
                            int64_t mostWords) {
  if (count == 0) return;
  const int perLaunch = strategy.launch == Launching::kSingle ? 1 : count;
  SearchLaunch launch = plan(strategy, perLaunch, mostWords);
  const int counters = 2 * count / perLaunch;
  launch.taken = taken_.reserve(counters);
  checked(cudaMemsetAsync(launch.taken, 0, counters * sizeof(int32_t), stream_), "clear the queue");

  const int bytes = launch.sharedWordsPerPart * kMostTeams * int{sizeof(uint32_t)};
  checked(
      cudaFuncSetAttribute(searchKernel<Job>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
      "reserve shared memory");
  // The blocks of a crew wait for each other, so CUDA must promise that all run at once.
  cudaLaunchAttribute together{cudaLaunchAttributeCooperative, {}, {}};
  together.val.cooperative = 1;
  const cudaLaunchConfig_t shape{
      dim3(blocksFor(launch, perLaunch)), dim3(kSearchThreads), size_t(bytes), stream_, &together,
      launch.mostCrews > 0 ? 1U : 0U};
  for (; launch.first < count; launch.first = launch.stop, launch.taken += 2) {
    launch.stop = launch.first + perLaunch;
    if (launch.mostCrews > 0) {
      checked(cudaMemsetAsync(launch.posts, 0, launch.mostCrews * sizeof(CrewPost), stream_),
              "clear the crews' posts");
    }
    checked(cudaLaunchKernelEx(&shape, searchKernel<Job>, job, launch), "launch the searches");
  }
}

}  // namespace mikami
