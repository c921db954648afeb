#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cuda/std/functional>

#include "cuda/checked.cuh"
#include "cuda/primitives.cuh"

namespace mikami {
namespace {

/// CUB is called twice: to learn how much scratch it needs, and then with it.
template <class Algorithm>
void withScratch(const char* doing, cudaStream_t stream, Algorithm algorithm) {
  size_t bytes = 0;
  checked(algorithm(nullptr, bytes), doing);
  void* scratch = nullptr;
  checked(cudaMallocAsync(&scratch, bytes, stream), doing);
  checked(algorithm(scratch, bytes), doing);
  checked(cudaFreeAsync(scratch, stream), doing);
}

}  // namespace

void exclusiveSumOnDevice(int32_t* values, int count, cudaStream_t stream) {
  withScratch("scan", stream, [&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, count, stream);
  });
}

void selectOnDevice(const uint8_t* flags, int count, int32_t* indices, int32_t* selected,
                    cudaStream_t stream) {
  withScratch("select", stream, [&](void* scratch, size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, thrust::counting_iterator<int32_t>(0), flags,
                                      indices, selected, count, stream);
  });
}

void sortDescendingOnDevice(uint32_t* keys, int32_t* items, int count, cudaStream_t stream) {
  withScratch("sort", stream, [&](void* scratch, size_t& bytes) {
    return cub::DeviceMergeSort::SortPairs(scratch, bytes, keys, items, count,
                                           cuda::std::greater<uint32_t>{}, stream);
  });
}

}  // namespace mikami
