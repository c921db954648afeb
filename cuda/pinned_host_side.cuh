#pragma once

#include <cuda_runtime.h>

#include "cuda/checked.cuh"

namespace mikami {

/// Pins the host's side of a large copy for as long as it lives. The card then reads or writes
/// those pages itself, several times as fast as one thread passes them through CUDA's buffers.
class PinnedHostSide {
 public:
  PinnedHostSide(const void* to, const void* from, size_t bytes) {
    if (bytes < kLeastBytes) return;
    for (const void* side : {to, from}) {
      cudaPointerAttributes attributes{};
      checked(cudaPointerGetAttributes(&attributes, side), "tell where memory lies");
      if (attributes.type != cudaMemoryTypeUnregistered) continue;
      void* const pages = const_cast<void*>(side);
      // A system that refuses still makes the copy, so the error is only cleared.
      if (cudaHostRegister(pages, bytes, cudaHostRegisterDefault) == cudaSuccess)
        pages_ = pages;
      else
        cudaGetLastError();
    }
  }
  PinnedHostSide(const PinnedHostSide&) = delete;
  PinnedHostSide& operator=(const PinnedHostSide&) = delete;
  ~PinnedHostSide() {
    if (pages_ != nullptr) cudaHostUnregister(pages_);
  }

 private:
  /// Pinning less takes as long as it saves.
  static constexpr size_t kLeastBytes = size_t{16} << 20U;

  void* pages_ = nullptr;
};

}  // namespace mikami
