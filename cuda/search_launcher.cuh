#pragma once

#include <cuda_runtime.h>

#include "cuda/window_pool.cuh"

namespace mikami {

struct CrewPost;

/// Searches are huge, large or small.
inline constexpr int kSearchSizes = 3;

/// What a launch must know of its searches beforehand.
struct SearchLoad {
  int count = 0;
  int64_t mostWords = 0;
  int64_t meanWords = 0;
  bool isPlain = false;
};

/// Global memory for windows, in equal shares.
struct Scratch {
  uint32_t* words = nullptr;
  int64_t share = 0;
};

/// The searches from `first` to `stop`, which must come by falling size.
struct SearchLaunch {
  int first = 0;
  int stop = 0;
  int mostTeams = 1;             ///< Of a block.
  int sharedWordsPerPart = 0;    ///< For each sixteenth of a block.
  int fittingWords = 0;          ///< In all the shared memory that a block can have.
  bool usesSharedMemory = true;  ///< For the windows that fit.
  Scratch forTeams;              ///< A share for each block, which splits as the block does.
  Scratch forCrews;              ///< For the windows that are larger than that.
  int mostCrews = 0;
  CrewPost* posts = nullptr;
  int32_t* taken = nullptr;  ///< A counter for each size, which starts as zero.
};

/// Maps a batch of searches to the multiprocessors of a GPU, and owns the memory for that.
class SearchLauncher {
 public:
  SearchLauncher(Backend& backend, cudaStream_t stream);

  /// Searches the batch's windows, and takes their paths.
  void connect(const State& state, const TaskBatch& batch, const SearchLoad& load);

  /// The strategy that a job is best run by in the place of one that asks for shared memory.
  [[nodiscard]] Strategy fitted(Strategy strategy, const SearchLoad& load) const;

  /// Runs any job; `cuda/search_kernel.cuh` has the definition.
  template <class Job>
  void launch(const Job& job, const Strategy& strategy, int count, int64_t mostWords);

 private:
  /// For `count` searches in one launch.
  SearchLaunch plan(const Strategy& strategy, int count, int64_t mostWords);
  [[nodiscard]] int blocksFor(const SearchLaunch& launch, int count) const;

  cudaStream_t stream_;
  int multiprocessors_ = 0;
  int sharedBytes_ = 0;
  Buffer<int32_t> taken_;
  Buffer<uint32_t> teamScratch_;
  Buffer<uint32_t> crewScratch_;
  Buffer<std::byte> posts_;
};

}  // namespace mikami
