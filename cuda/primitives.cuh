#pragma once

#include <cuda_runtime.h>

#include <cstdint>

// CUB's device-wide algorithms, compiled once. Their scratch comes from the stream's memory pool.

namespace mikami {

void exclusiveSumOnDevice(int32_t* values, int count, cudaStream_t stream);
void selectOnDevice(const uint8_t* flags, int count, int32_t* indices, int32_t* selected,
                    cudaStream_t stream);
void sortDescendingOnDevice(uint32_t* keys, int32_t* items, int count, cudaStream_t stream);

}  // namespace mikami
