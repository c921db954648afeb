#pragma once

#include <cuda_runtime.h>

#include "router/backend/buffer.hpp"

namespace mikami {

/// Teams take the searches from `first` to `stop` in order, which must be by falling size.
struct SearchLaunch {
  int first = 0;
  int stop = 0;
  int blocks = 0;
  int mostTeams = 1;             ///< Of a block.
  int sharedWordsPerPart = 0;    ///< For each sixteenth of a block, as is the scratch memory.
  int fittingWords = 0;          ///< In the shared memory of a whole block.
  bool sharesScratch = false;    ///< Teams may split for windows that lie there.
  bool usesSharedMemory = true;  ///< For the windows that fit.
  uint32_t* scratch = nullptr;
  int64_t scratchWordsPerPart = 0;
  int32_t* queue = nullptr;  ///< Counts the searches taken after each block's first.
};

/// Maps a batch of searches to the multiprocessors of a GPU, and owns the memory for that.
class SearchLauncher {
 public:
  SearchLauncher(Backend& backend, cudaStream_t stream);

  /// Calls `connect` on the first `count` tasks of `state.searchOrder`.
  void connect(const State& state, int count, int64_t mostWords);

  /// Runs any job; `cuda/search_kernel.cuh` has the definition.
  template <class Job>
  void launch(const Job& job, const Strategy& strategy, int count, int64_t mostWords);

 private:
  SearchLaunch plan(const Strategy& strategy, int count, int64_t mostWords);

  cudaStream_t stream_;
  int multiprocessors_ = 0;
  int sharedBytes_ = 0;
  int64_t mostScratchWords_ = 0;
  Buffer<int32_t> queue_;
  Buffer<uint32_t> scratch_;
};

}  // namespace mikami
