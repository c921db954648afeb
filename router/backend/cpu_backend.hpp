#pragma once

#include <memory>

#include "router/backend/backend.hpp"

namespace mikami {

/// Runs on all OpenMP threads, and gives the same bytes as CUDA.
std::unique_ptr<Backend> makeCpuBackend();

}  // namespace mikami
