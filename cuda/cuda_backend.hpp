#pragma once

#include <functional>
#include <memory>

#include "router/backend/backend.hpp"

namespace mikami {

/// Starts CUDA, which takes some tenths of a second. Throws `MachineError` if there is no GPU.
std::unique_ptr<Backend> makeCudaBackend();

bool hasCudaDevice();

/// For `RouteOptions::onStage`: makes each stage an NVTX range, which Nsight shows.
std::function<void(const std::string&)> stageRanges();

}  // namespace mikami
