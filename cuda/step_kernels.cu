#include "cuda/checked.cuh"
#include "cuda/kernels.cuh"
#include "cuda/teams.cuh"

namespace mikami {
namespace {

/// Small blocks spread the few items of a late round over many multiprocessors.
constexpr int kStepThreads = 128;

/// With fewer items the card is not full, and whole warps end a step sooner than slices.
constexpr int kLeastItemsForSlices = 8192;

template <class Kind>
__global__ void __launch_bounds__(kStepThreads)
    stepKernel(const Kind step, const __grid_constant__ State state, int count, int lanes) {
  const int64_t item = int64_t{blockIdx.x} * (kStepThreads / lanes) + threadIdx.x / lanes;
  if (item >= count) return;
  if constexpr (Kind::kWorkers == step::Workers::kSlice) {
    step(Slice{lanes}, state, static_cast<int>(item));
  } else {
    using Team = std::conditional_t<Kind::kWorkers == step::Workers::kTeam, WarpTeam, SerialTeam>;
    step(Team{}, state, static_cast<int>(item));
  }
}

template <class Kind>
void launch(const Kind& step, const State& state, int count, cudaStream_t stream) {
  int lanes = Kind::kWorkers == step::Workers::kOne ? 1 : kWarpSize;
  if (Kind::kWorkers == step::Workers::kSlice && count >= kLeastItemsForSlices) {
    lanes = Slice::kUsualLanes;
  }
  const auto blocks =
      static_cast<unsigned>((int64_t{count} * lanes + kStepThreads - 1) / kStepThreads);
  stepKernel<<<blocks, kStepThreads, 0, stream>>>(step, state, count, lanes);
  checked(cudaGetLastError(), "launch a step");
}

}  // namespace

void launchStep(const Step& step, const State& state, int count, cudaStream_t stream) {
  if (count > 0) std::visit([&](const auto& kind) { launch(kind, state, count, stream); }, step);
}

}  // namespace mikami
