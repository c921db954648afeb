#include "cuda/checked.cuh"
#include "cuda/kernels.cuh"
#include "cuda/teams.cuh"

namespace mikami {
namespace {

/// Small blocks spread the few items of a late round over many multiprocessors.
constexpr int kStepThreads = 128;

template <class Kind>
constexpr int kThreadsPerItem = Kind::kTeamwork ? kWarpSize : 1;

template <class Kind>
__global__ void __launch_bounds__(kStepThreads)
    stepKernel(const Kind step, const __grid_constant__ State state, int count) {
  const int64_t item = (int64_t{blockIdx.x} * kStepThreads + threadIdx.x) / kThreadsPerItem<Kind>;
  if (item >= count) return;
  using Team = std::conditional_t<Kind::kTeamwork, WarpTeam, SerialTeam>;
  step(Team{}, state, static_cast<int>(item));
}

template <class Kind>
void launch(const Kind& step, const State& state, int count, cudaStream_t stream) {
  const int64_t threads = int64_t{count} * kThreadsPerItem<Kind>;
  const auto blocks = static_cast<unsigned>((threads + kStepThreads - 1) / kStepThreads);
  stepKernel<<<blocks, kStepThreads, 0, stream>>>(step, state, count);
  checked(cudaGetLastError(), "launch a step");
}

}  // namespace

void launchStep(const Step& step, const State& state, int count, cudaStream_t stream) {
  if (count > 0) std::visit([&](const auto& kind) { launch(kind, state, count, stream); }, step);
}

}  // namespace mikami
