#pragma once

#include <cuda_runtime.h>

#include "router/backend/buffer.hpp"

namespace mikami {

/// Every `step`-th task of `State::searchOrder` from `first`, and so again by falling size.
struct TaskBatch {
  int first = 0;
  int step = 1;
  int count = 0;
  Cell** cells = nullptr;  ///< Of each one's window, on a line of the cache.

  __device__ int number(const State& state, int i) const {
    return state.searchOrder[first + i * step];
  }
};

/// Loads windows into global memory, a batch at a time. Loading has a kernel of its own: it waits
/// mostly for memory, which takes more warps than the probes leave room for, and its code would
/// push theirs out of the instruction cache.
class WindowPool {
 public:
  WindowPool(Backend& backend, cudaStream_t stream);

  /// Makes room for a round of `count` tasks, and returns the number of its batches.
  int prepare(int count, WindowDemand windows);
  /// The windows last until the next call.
  TaskBatch load(const State& state, int batch);

 private:
  cudaStream_t stream_;
  Buffer<Cell> cells_;
  Buffer<Cell*> windows_;
  Buffer<uint32_t> used_;
  int count_ = 0;
  int batches_ = 0;
  int threads_ = 0;
};

}  // namespace mikami
