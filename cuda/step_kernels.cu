#include <bit>

#include "cuda/checked.cuh"
#include "cuda/kernels.cuh"
#include "cuda/teams.cuh"

namespace mikami {
namespace {

using step::Lanes;

/// Small blocks spread the few items of a late round over many multiprocessors.
constexpr int kStepThreads = 128;
/// Enough for the tiles around a small figure, each of which has a list to follow.
constexpr int kFewLanes = 8;

template <class Kind>
__global__ void __launch_bounds__(kStepThreads)
    stepKernel(const Kind step, const __grid_constant__ State state, int count, int lanes) {
  const auto item =
      static_cast<int>((int64_t{blockIdx.x} * blockDim.x + threadIdx.x) >> lowestBit(lanes));
  if (item >= count) return;
  if constexpr (Kind::kLanes == Lanes::kOne) {
    step(SerialTeam{}, state, item);
  } else if constexpr (Kind::kLanes == Lanes::kMany) {
    step(BlockTeam{}, state, item);
  } else if constexpr (Kind::kLanes == Lanes::kWarp) {
    step(WarpTeam{}, state, item);
  } else {
    step(Slice{lanes}, state, item);
  }
}

int lanesFor(Lanes wanted, int count) {
  const auto spare = static_cast<int>(std::bit_floor<unsigned>(kThreadsToFill / count));
  if (wanted == Lanes::kFew) return std::clamp(spare, kFewLanes, kWarpSize);
  if (wanted == Lanes::kMany) return std::clamp(spare, kWarpSize, kStepThreads);
  return wanted == Lanes::kWarp ? kWarpSize : 1;
}

template <class Kind>
void launch(const Kind& step, const State& state, int count, cudaStream_t stream) {
  const int lanes = lanesFor(Kind::kLanes, count);
  const int threads = Kind::kLanes == Lanes::kMany ? lanes : kStepThreads;
  const auto blocks = static_cast<unsigned>((int64_t{count} * lanes + threads - 1) / threads);
  stepKernel<<<blocks, threads, 0, stream>>>(step, state, count, lanes);
  checked(cudaGetLastError(), "launch a step");
}

}  // namespace

void launchStep(const Step& step, const State& state, int count, cudaStream_t stream) {
  if (count > 0) std::visit([&](const auto& kind) { launch(kind, state, count, stream); }, step);
}

}  // namespace mikami
