#include <algorithm>

#include "cuda/checked.cuh"
#include "cuda/cuda_backend.hpp"
#include "cuda/kernels.cuh"
#include "cuda/primitives.cuh"
#include "router/backend/buffer.hpp"

namespace mikami {
namespace {

/// Fewer blocks run where their windows together would take more of the card than this part.
constexpr int kCardPartsPerScratch = 8;

/// Everything runs in order on the default stream, and memory comes from its pool.
class CudaBackend final : public Backend {
 public:
  CudaBackend() {
    checked(cudaGetDeviceProperties(&device_, 0), "find a GPU");
    shape_ = prepareSearchKernel(device_);
    cudaMemPool_t pool = nullptr;
    checked(cudaDeviceGetDefaultMemPool(&pool, 0), "find the memory pool");
    uint64_t keepAll = UINT64_MAX;
    checked(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keepAll),
            "set up the memory pool");
    queue_.reserve(1);
  }

  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] bool runsOnHost() const override { return false; }

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    const std::string doing = "allocate " + std::to_string(bytes >> 20U) + " MB more";
    checked(cudaMallocAsync(&memory, bytes, stream_), doing.c_str());
    checked(cudaMemsetAsync(memory, 0, bytes, stream_), "clear memory");
    return memory;
  }

  /// A destructor cannot throw, so a failure here is reported by the next copy.
  void release(void* memory) noexcept override {
    if (memory != nullptr && releaseStatus_ == cudaSuccess) {
      releaseStatus_ = cudaFreeAsync(memory, stream_);
    }
  }

  void copy(void* to, const void* from, size_t bytes) override {
    checked(releaseStatus_, "free memory");
    checked(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "run a step or copy its result");
  }

  void exclusiveSum(int32_t* values, int count) override {
    exclusiveSumOnDevice(values, count, stream_);
  }
  void select(const uint8_t* flags, int count, int32_t* indices, int32_t* selected) override {
    selectOnDevice(flags, count, indices, selected, stream_);
  }
  void sortDescending(uint32_t* keys, int32_t* items, int count) override {
    sortDescendingOnDevice(keys, items, count, stream_);
  }

  void run(const Step& step, const State& state, int count) override {
    launchStep(step, state, count, stream_);
  }

  void search(const State& state, int count, int64_t mostWords) override {
    SearchLaunch launch{count, std::min(count, shape_.residentBlocks), shape_.sharedWords};
    if (mostWords > shape_.sharedWords) {
      const auto budget =
          static_cast<int64_t>(device_.totalGlobalMem / kCardPartsPerScratch / sizeof(uint32_t));
      launch.blocks = static_cast<int>(std::clamp<int64_t>(budget / mostWords, 1, launch.blocks));
      launch.scratch = scratch_.reserve(launch.blocks * mostWords);
      launch.scratchWordsPerBlock = mostWords;
    }
    launch.queue = queue_.data();
    checked(cudaMemsetAsync(launch.queue, 0, sizeof(int32_t), stream_), "clear the queue");
    launchSearch(state, launch, stream_);
  }

 private:
  cudaStream_t stream_ = cudaStreamLegacy;
  cudaError_t releaseStatus_ = cudaSuccess;
  cudaDeviceProp device_{};
  SearchShape shape_;
  Buffer<int32_t> queue_{*this};
  Buffer<uint32_t> scratch_{*this};
};

}  // namespace

std::unique_ptr<Backend> makeCudaBackend() { return std::make_unique<CudaBackend>(); }

bool hasCudaDevice() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

}  // namespace mikami
