#pragma once

#include "cuda/checked.cuh"
#include "cuda/search_launcher.cuh"
#include "cuda/workplace.cuh"

namespace mikami {

/// A team's shared memory starts with its `Window`, and goes on at a multiple of 16 bytes.
inline constexpr int kWindowWords = (sizeof(Window) + sizeof(uint4) - 1) / sizeof(uint4) * 4;
/// Of a block, for windows in global memory when the others are to lie in shared memory.
inline constexpr int kMostLargeTeams = 4;
/// Beyond this, a crew waits for its longest line and its barriers, and no longer for lanes.
inline constexpr int kMostBlocksPerCrew = 16;

/// One block's part in a launch. A job tells the `words(i)` of the window of each search,
/// `run(workplace, i)` does it, and `help(crew)` joins in its probes.
///
/// Searches come by falling size. The huge ones go to crews of blocks, the large ones to teams in
/// global memory, and the small ones to teams in shared memory. For each of the last two a block
/// starts as one team, which halves whenever its next window leaves room for another beside it. So
/// the largest searches, which decide how long a round takes, get the most lanes, and small ones
/// fill the card.
template <class Job>
class SearchBlock {
 public:
  __device__ SearchBlock(const Job& job, const SearchLaunch& launch, uint32_t* shared, int* taken)
      : job_(job), launch_(launch), shared_(shared), taken_(taken) {}

  __device__ void run(CrewClock& clock) {
    const int firstLarge =
        launch_.mostCrews > 0 ? firstWithin(launch_.forTeams.share) : launch_.first;
    int firstSmall = launch_.usesSharedMemory ? firstLarge : launch_.stop;
    if (launch_.usesSharedMemory && launch_.forTeams.share > 0) {
      firstSmall = firstWithin(launch_.fittingWords - kWindowWords);
    }
    Crew crew;
    const int crews = std::min(firstLarge - launch_.first, launch_.mostCrews);
    uint32_t* crewMemory = joinCrew(crews, clock, crew);
    if (crew.rank > 0) job_.help(crew);
    // One loop for all sizes, since the job is large and would be compiled three times.
    for (int size = crewMemory != nullptr && crew.rank == 0 ? kHuge : kLarge; size < kSearchSizes;
         ++size) {
      const int first = size == kHuge ? launch_.first : size == kLarge ? firstLarge : firstSmall;
      const int stop = size == kHuge ? firstLarge : size == kLarge ? firstSmall : launch_.stop;
      if (first == stop) continue;
      if (size != kHuge) crew = {};
      if (size == kSmall && firstLarge < firstSmall) reunite();
      const int mostTeams = mostTeamsFor(size, stop - first);
      // Each crew starts with the search that it was sized for.
      const int firstOpen = first + (size == kHuge ? crews : 0);
      for (int next = size == kHuge ? first + static_cast<int>(crew.post - launch_.posts)
                                    : first + take(size);
           next < stop; next = firstOpen + take(size)) {
        if (splitFor(job_.words(next), size, mostTeams))
          job_.run(workplace(crew, size, crewMemory), next);
      }
      if (crew.blocks > 1) dismiss(crew);
    }
  }

 private:
  static constexpr int kHuge = 0;
  static constexpr int kLarge = 1;
  static constexpr int kSmall = 2;

  __device__ int parts() const { return team_.threads / (kSearchThreads / kMostTeams); }

  __device__ int firstWithin(int64_t words) const {
    int low = launch_.first;
    for (int high = launch_.stop; low < high;) {
      const int middle = (low + high) / 2;
      job_.words(middle) > words ? low = middle + 1 : high = middle;
    }
    return low;
  }

  /// Teams in global memory wait for it side by side, but each is slower than a whole block.
  __device__ int mostTeamsFor(int size, int searches) const {
    if (size == kHuge) return 1;
    if (size == kSmall || !launch_.usesSharedMemory) return launch_.mostTeams;
    const int halvesPerBlock = 2 * searches / static_cast<int>(gridDim.x);
    int teams = 1;
    while (teams < std::min(launch_.mostTeams, int{kMostLargeTeams}) && 3 * teams <= halvesPerBlock)
      teams *= 2;
    return teams;
  }

  /// Waits for the other teams, at a barrier that none of so few has.
  __device__ void reunite() {
    team_.threads = kSearchThreads;
    meetAt(kMostTeams - 1, kSearchThreads);
  }

  /// Crews get their blocks by the size of their first windows. Returns the crew's memory, or null
  /// if this block is in none.
  __device__ uint32_t* joinCrew(int crews, CrewClock& clock, Crew& crew) const {
    int64_t wordsLeft = 0;
    for (int number = 0; number < crews; ++number) wordsLeft += job_.words(launch_.first + number);
    int spareBlocks = static_cast<int>(gridDim.x) - crews;
    int rank = static_cast<int>(blockIdx.x);
    for (int number = 0; number < crews; ++number) {
      const int64_t words = job_.words(launch_.first + number);
      const int more =
          std::min<int>((spareBlocks * words + wordsLeft - 1) / wordsLeft, kMostBlocksPerCrew - 1);
      if (rank <= more) {
        if (threadIdx.x == 0) clock = {};
        crew = {1 + more, rank, launch_.posts + number, &clock};
        return launch_.forCrews.words + number * launch_.forCrews.share;
      }
      rank -= 1 + more;
      spareBlocks -= more;
      wordsLeft -= words;
    }
    return nullptr;
  }

  /// Draws a number from one of the counters.
  __device__ int take(int counter) const {
    int& taken = taken_[team_.firstPart()];
    if (team_.leads()) taken = atomicAdd(launch_.taken + counter, 1);
    team_.sync();
    const int number = taken;
    team_.sync();
    return number;
  }

  /// Returns false in the halves that leave this window to another.
  __device__ bool splitFor(int64_t words, int size, int mostTeams) {
    while (parts() * mostTeams > kMostTeams) {
      const int half = parts() / 2;
      const int64_t room = size == kSmall ? half * launch_.sharedWordsPerPart - kWindowWords
                                          : half * (launch_.forTeams.share / kMostTeams);
      if (words > room) break;
      team_.threads /= 2;
      if ((threadIdx.x & team_.threads) != 0) return false;
    }
    return true;
  }

  __device__ Workplace workplace(const Crew& crew, int size, uint32_t* crewMemory) const {
    uint32_t* shared = shared_ + team_.firstPart() * launch_.sharedWordsPerPart;
    const int room = parts() * launch_.sharedWordsPerPart - kWindowWords;
    const int64_t part = blockIdx.x * kMostTeams + team_.firstPart();
    uint32_t* memory = size == kHuge ? crewMemory : shared + kWindowWords;
    if (size == kLarge)
      memory = launch_.forTeams.words + part * (launch_.forTeams.share / kMostTeams);
    return {team_, crew, *reinterpret_cast<Window*>(shared), memory, shared + kWindowWords, room};
  }

  const Job& job_;
  const SearchLaunch& launch_;
  uint32_t* shared_;
  int* taken_;
  SearchTeam<> team_;
};

template <class Job>
__global__ void __launch_bounds__(kSearchThreads, 1)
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
  const int counters = kSearchSizes * count / perLaunch;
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
  for (; launch.first < count; launch.first = launch.stop, launch.taken += kSearchSizes) {
    launch.stop = launch.first + perLaunch;
    if (launch.mostCrews > 0) {
      checked(cudaMemsetAsync(launch.posts, 0, launch.mostCrews * sizeof(CrewPost), stream_),
              "clear the crews' posts");
    }
    checked(cudaLaunchKernelEx(&shape, searchKernel<Job>, job, launch), "launch the searches");
  }
}

}  // namespace mikami
