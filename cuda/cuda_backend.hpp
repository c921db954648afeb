#pragma once

#include <memory>

#include "router/backend/backend.hpp"

namespace mikami {

/// Starts CUDA, which takes some tenths of a second. Throws `MachineError` if there is no GPU.
std::unique_ptr<Backend> makeCudaBackend();

bool hasCudaDevice();

}  // namespace mikami
