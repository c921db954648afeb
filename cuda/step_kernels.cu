#include <bit>

#include "cuda/checked.cuh"
#include "cuda/kernels.cuh"
#include "cuda/teams.cuh"

namespace mikami {
namespace {

using step::Lanes;

/// Small blocks spread the few items of a late round over many multiprocessors.
constexpr int kStepThreads = 128;
/// Steps wait for memory, so more warps on a multiprocessor gain more than their spills cost.
constexpr int kStepBlocks = 10;
/// Enough for the tiles around a small figure, each of which has a list to follow.
constexpr int kFewLanes = 8;
/// A step waits for its longest item unless its items fill the card several times over.
constexpr int kMostThreadsForLongItems = 8 * kThreadsToFill;
constexpr int kThreadsForLongItem = 256;

template <class Kind>
__global__ void __launch_bounds__(kStepThreads, kStepBlocks)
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

template <class Kind>
__global__ void __launch_bounds__(kThreadsForLongItem)
    longItemKernel(const Kind step, const __grid_constant__ State state) {
  step(BlockTeam{}, state, static_cast<int>(blockIdx.x));
}

int lanesFor(Lanes wanted, int count) {
  const auto spare = static_cast<int>(std::bit_floor<unsigned>(kThreadsToFill / count));
  if (wanted == Lanes::kFew) return std::clamp(spare, kFewLanes, kWarpSize);
  if (wanted == Lanes::kMany) return std::clamp(spare, kWarpSize, kStepThreads);
  return wanted == Lanes::kWarp ? kWarpSize : 1;
}

template <class Kind>
void launch(const Kind& step, const State& state, int count, cudaStream_t stream) {
  if constexpr (requires { Kind::kHasLongItems; }) {
    const auto threads =
        std::bit_floor<unsigned>(std::min(kThreadsForLongItem, kMostThreadsForLongItems / count));
    if (threads > kWarpSize) {
      longItemKernel<<<count, threads, 0, stream>>>(step, state);
      checked(cudaGetLastError(), "launch a step");
      return;
    }
  }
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
