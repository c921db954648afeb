#pragma once

#include <cuda_runtime.h>

#include "router/negotiate/steps.hpp"

// Each of these queues its work on the stream, and checks the launch.

namespace mikami {

void launchStep(const Step& step, const State& state, int count, cudaStream_t stream);

/// How the search kernel fills a device.
struct SearchShape {
  int residentBlocks = 0;
  int sharedWords = 0;  ///< A larger window lies in the block's part of the scratch memory.
};
SearchShape prepareSearchKernel(const cudaDeviceProp& device);

/// Blocks take tasks from `queue`, which must be zero, until none is left.
struct SearchLaunch {
  int tasks = 0;
  int blocks = 0;
  int sharedWords = 0;
  uint32_t* scratch = nullptr;
  int64_t scratchWordsPerBlock = 0;
  int32_t* queue = nullptr;
};
void launchSearch(const State& state, const SearchLaunch& launch, cudaStream_t stream);

}  // namespace mikami
