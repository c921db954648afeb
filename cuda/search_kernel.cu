#include "cuda/checked.cuh"
#include "cuda/kernels.cuh"
#include "cuda/warp_probe.cuh"

namespace mikami {
namespace {

/// A round lasts as long as its largest search, so each gets a whole multiprocessor.
constexpr int kSearchThreads = 1024;

/// One block for each connection: it loads the window, probes it, and traces the path back.
__global__ void __launch_bounds__(kSearchThreads)
    searchKernel(const __grid_constant__ State state, const SearchLaunch launch) {
  extern __shared__ uint32_t sharedMemory[];
  __shared__ alignas(Window) unsigned char windowMemory[sizeof(Window)];
  __shared__ int taken;
  auto& window = *reinterpret_cast<Window*>(windowMemory);
  const BlockTeam team;
  while (true) {
    if (team.leads()) taken = Atomic::add(*launch.queue, 1);
    team.sync();
    if (taken >= launch.tasks) return;
    const int number = state.searchOrder[taken];
    const bool fitsShared = state.tasks[number].words <= launch.sharedWords;
    uint32_t* memory =
        fitsShared ? sharedMemory : launch.scratch + blockIdx.x * launch.scratchWordsPerBlock;
    connect(team, state, number, window, memory,
            [&team](Window& loaded) { LineProbes<BlockTeam, WarpRowProbe>(team, loaded).run(); });
    team.sync();
  }
}

}  // namespace

SearchShape prepareSearchKernel(const cudaDeviceProp& device) {
  cudaFuncAttributes kernel{};
  checked(cudaFuncGetAttributes(&kernel, searchKernel), "load the kernels");
  const auto bytes = static_cast<int>(device.sharedMemPerBlockOptin - kernel.sharedSizeBytes);
  checked(cudaFuncSetAttribute(searchKernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
          "reserve shared memory");
  return {device.multiProcessorCount, bytes / static_cast<int>(sizeof(uint32_t))};
}

void launchSearch(const State& state, const SearchLaunch& launch, cudaStream_t stream) {
  searchKernel<<<launch.blocks, kSearchThreads, launch.sharedWords * sizeof(uint32_t), stream>>>(
      state, launch);
  checked(cudaGetLastError(), "launch the searches");
}

}  // namespace mikami
