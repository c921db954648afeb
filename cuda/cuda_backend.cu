#include "cuda/checked.cuh"
#include "cuda/cuda_backend.hpp"
#include "cuda/kernels.cuh"
#include "cuda/pinned_host_side.cuh"
#include "cuda/primitives.cuh"
#include "cuda/search_launcher.cuh"

namespace mikami {
namespace {

/// Everything runs in order on the default stream, and memory comes from its pool.
class CudaBackend final : public Backend {
 public:
  CudaBackend() {
    checked(cudaDeviceGetDefaultMemPool(&pool_, 0), "find the memory pool");
    uint64_t keepAll = UINT64_MAX;
    checked(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &keepAll),
            "set up the memory pool");
    // The pool's first block takes some ten milliseconds, which are free while the host reads.
    release(allocate(1));
  }

  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] bool runsOnHost() const override { return false; }

  [[nodiscard]] size_t peakDeviceBytes() const override {
    return poolBytes(cudaMemPoolAttrReservedMemHigh);
  }

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    const cudaError_t status = cudaMallocAsync(&memory, bytes, stream_);
    if (status != cudaSuccess) {
      const size_t needed = poolBytes(cudaMemPoolAttrUsedMemCurrent) + bytes;
      const std::string doing = "hold the design, which needs at least " +
                                std::to_string(needed / kBytesPerMegabyte + 1) + " MB";
      checked(status, doing.c_str());
    }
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
    const PinnedHostSide pinned(to, from, bytes);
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

  void search(const State& state, int count, WindowDemand windows) override {
    const int batches = windows_.prepare(count, windows);
    for (int batch = 0; batch < batches; ++batch) {
      const TaskBatch tasks = windows_.load(state, batch);
      searches_.connect(
          state, tasks,
          {tasks.count, windows.mostWords, static_cast<int64_t>(windows.allWords / count),
           state.windowLayout().isPlain});
    }
  }

 private:
  static constexpr size_t kBytesPerMegabyte = 1'000'000;

  [[nodiscard]] size_t poolBytes(cudaMemPoolAttr which) const {
    uint64_t bytes = 0;
    checked(cudaMemPoolGetAttribute(pool_, which, &bytes), "read the memory pool's size");
    return bytes;
  }

  cudaMemPool_t pool_ = nullptr;
  cudaStream_t stream_ = cudaStreamLegacy;
  cudaError_t releaseStatus_ = cudaSuccess;
  WindowPool windows_{*this, stream_};
  SearchLauncher searches_{*this, stream_};
};

}  // namespace

std::unique_ptr<Backend> makeCudaBackend() { return std::make_unique<CudaBackend>(); }

bool hasCudaDevice() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

}  // namespace mikami
