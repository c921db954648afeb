#pragma once

#include <cuda_runtime.h>

#include "router/negotiate/steps.hpp"

namespace mikami {

/// Queues the step on the stream, and checks the launch.
void launchStep(const Step& step, const State& state, int count, cudaStream_t stream);

}  // namespace mikami
