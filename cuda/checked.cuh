#pragma once

#include <cuda_runtime.h>

#include <string>

#include "router/model/errors.hpp"

namespace mikami {

/// Every CUDA call goes through this. `doing` completes "CUDA failed to ...".
inline void checked(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  throw MachineError(std::string("CUDA failed to ") + doing + ": " + cudaGetErrorString(status));
}

}  // namespace mikami
