#pragma once

#include <functional>
#include <memory>

#include "router/backend/backend.hpp"

namespace mikami {

/// Sees each window once it is loaded, before its search. Any thread may call it.
using WindowObserver = std::function<void(const State&, const Task&, const Window&)>;

/// Runs on all OpenMP threads, and gives the same bytes as CUDA.
std::unique_ptr<Backend> makeCpuBackend();
std::unique_ptr<Backend> makeObservedCpuBackend(WindowObserver observer);

}  // namespace mikami
