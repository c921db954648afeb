#pragma once

#include "router/backend/backend.hpp"
#include "router/profile/replayer.hpp"

namespace mikami {

/// Runs a batch in the kernel that routes, and times it by events. `backend` must be CUDA's.
std::unique_ptr<Replayer> makeCudaReplayer(Backend& backend, const SearchBatch& batch);

Card describeCudaDevice();

}  // namespace mikami
