#include <bit>

#include "cuda/checked.cuh"
#include "cuda/teams.cuh"
#include "cuda/window_pool.cuh"
#include "router/negotiate/window_loader.hpp"

namespace mikami {
namespace {

/// 512 MB, and some ten milliseconds of searches.
constexpr int64_t kCellsPerBatch = 1 << 27;
/// Two warps to a window lift its figures as fast as one, and fill it sooner.
constexpr int kLeastLoadThreads = 64;
constexpr int kMostLoadThreads = 512;
/// That leaves a thread 64 registers. With fewer it spills, and with more too few warps wait.
constexpr int kLoadBlocks = 2;
/// So that the largest window does not keep the whole batch waiting.
constexpr int kMostWordsPerThread = 2048;

__global__ void __launch_bounds__(kMostLoadThreads, kLoadBlocks)
    loadKernel(const __grid_constant__ State state, TaskBatch batch, Cell* pool, uint32_t* used) {
  __shared__ alignas(Window) std::byte room[sizeof(Window)];
  const int i = static_cast<int>(blockIdx.x);
  const int number = batch.number(state, i);
  const Task& task = state.tasks[number];
  if (task.outcome == Outcome::kIdle) return;
  if (BlockTeam::leads()) {
    batch.cells[i] = pool + atomicAdd(used, static_cast<uint32_t>(inCacheLines(task.cells)));
  }
  BlockTeam::sync();
  loadWindow(BlockTeam{}, state, number, reinterpret_cast<Window&>(room), batch.cells[i]);
}

}  // namespace

WindowPool::WindowPool(Backend& backend, cudaStream_t stream)
    : stream_(stream), cells_(backend), windows_(backend), used_(backend) {}

int WindowPool::prepare(int count, WindowDemand windows) {
  const int64_t cells = windows.allWords + int64_t{count} * kCellsPerCacheLine;
  count_ = count;
  batches_ = static_cast<int>(std::min<int64_t>(cells / kCellsPerBatch + 1, count));
  // A window has fewer cells than words. Those fall, so a batch is at most its first window
  // larger than the mean.
  cells_.reserve(std::min(cells, cells / batches_ + windows.mostWords + kCellsPerCacheLine));
  windows_.reserve(count / batches_ + 1);
  used_.reserve(1);
  const int wanted = std::max(2 * kThreadsToFill / count, windows.mostWords / kMostWordsPerThread);
  threads_ = std::bit_floor<unsigned>(std::clamp(wanted, kLeastLoadThreads, kMostLoadThreads));
  return batches_;
}

TaskBatch WindowPool::load(const State& state, int batch) {
  const TaskBatch tasks{batch, batches_, (count_ - batch + batches_ - 1) / batches_,
                        windows_.data()};
  checked(cudaMemsetAsync(used_.data(), 0, sizeof(uint32_t), stream_), "empty the windows' pool");
  loadKernel<<<tasks.count, threads_, 0, stream_>>>(state, tasks, cells_.data(), used_.data());
  checked(cudaGetLastError(), "load the windows");
  return tasks;
}

}  // namespace mikami
