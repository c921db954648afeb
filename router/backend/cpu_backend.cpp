#include "router/backend/cpu_backend.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <vector>

#include "router/negotiate/window_loader.hpp"
#include "router/parallel/share_out.hpp"
#include "router/search/a_star.hpp"
#include "router/search/classic_path.hpp"
#include "router/search/classic_probes.hpp"

namespace mikami {
namespace {

/// From here on, `calloc` would ask the system for the block too.
constexpr size_t kLeastMappedBytes = size_t{32} << 20U;
/// About a tenth of a millisecond of work.
constexpr size_t kBytesPerCopy = size_t{256} << 10U;

// Some tens of microseconds of a step, below which waking a thread does not pay.
constexpr int kSmallItemsPerChunk = 1024;
constexpr int kTeamItemsPerChunk = 16;
/// So few are shared out too, since on a sparse die each may wait long for new pages.
constexpr int kFewTeamItems = 2;

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(WindowObserver observer) : observer_(std::move(observer)) {}

  [[nodiscard]] std::string name() const override { return "cpu"; }
  [[nodiscard]] bool runsOnHost() const override { return true; }

  [[nodiscard]] size_t peakDeviceBytes() const override { return 0; }

  /// Pages that are never written take no memory, and those of a large block are not even promised,
  /// so that the grid of a sparse die may be larger than the machine.
  void* allocate(size_t bytes) override {
    if (bytes < kLeastMappedBytes) {
      void* memory = std::calloc(bytes, 1);
      if (memory == nullptr) throw std::bad_alloc();
      return memory;
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    mapped_[memory] = bytes;
    return memory;
  }
  void release(void* memory) noexcept override {
    if (const auto block = mapped_.extract(memory)) {
      munmap(memory, block.mapped());
    } else {
      std::free(memory);
    }
  }
  void copy(void* to, const void* from, size_t bytes) override {
    if (bytes == 0) return;  // An empty vector's data may be null.
    // Most of the time goes to the pages that are first written here.
    shareOutRanges(bytes, kBytesPerCopy, [&](size_t first, size_t stop) {
      std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                  stop - first);
    });
  }

  void exclusiveSum(int32_t* values, int count) override {
    std::exclusive_scan(values, values + count, values, 0);
  }

  void select(const uint8_t* flags, int count, int32_t* indices, int32_t* selected) override {
    int32_t* next = indices;
    for (int i = 0; i < count; ++i) {
      if (flags[i] != 0) *next++ = i;
    }
    *selected = static_cast<int32_t>(next - indices);
  }

  void sortDescending(uint32_t* keys, int32_t* items, int count) override {
    std::vector<std::pair<uint32_t, int32_t>> pairs(count);
    for (int i = 0; i < count; ++i) pairs[i] = {keys[i], items[i]};
    std::ranges::sort(pairs, std::greater{});
    for (int i = 0; i < count; ++i) items[i] = pairs[i].second;
  }

  void run(const Step& step, const State& state, int count) override {
    std::visit(
        [&]<class Kind>(const Kind& work) {
          const int teamChunk = count > kTeamItemsPerChunk ? kTeamItemsPerChunk : kFewTeamItems;
          const int chunk = Kind::kLanes == step::Lanes::kOne ? kSmallItemsPerChunk : teamChunk;
          shareOut(count, chunk, [&](int, int32_t i) { work(SerialTeam{}, state, i); });
        },
        step);
  }

  void search(const State& state, int count, WindowDemand /*windows*/) override {
    workers_.resize(omp_get_max_threads());
    shareOut(count, 1, [&](int thread, int32_t i) {
      workers_[thread].run(state, state.searchOrder[i], observer_);
    });
  }

 private:
  struct alignas(128) Worker {
    Window window;
    std::unique_ptr<uint32_t[]> memory;  ///< Its pages are touched only as windows need them.
    size_t room = 0;
    AStar search;

    void run(const State& state, int number, const WindowObserver& observer) {
      Task& task = state.tasks[number];
      if (task.outcome == Outcome::kIdle) return;
      if (const auto words = static_cast<size_t>(inQuads(task.cells) + task.words); room < words) {
        memory.reset();
        room = words + words / 2;
        memory = std::make_unique_for_overwrite<uint32_t[]>(room);
      }
      const SerialTeam team;
      loadWindow(team, state, number, window, memory.get());
      if (observer) observer(state, task, window);
      searchAs(
          team, state.strategy.search, window, [&] { probeClassic(team, window, state.strategy); },
          [&] { search.run(window); });
      PathTaker(team, state, task, window).run();
    }
  };

  WindowObserver observer_;
  std::map<void*, size_t> mapped_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<Backend> makeCpuBackend() { return makeObservedCpuBackend({}); }

std::unique_ptr<Backend> makeObservedCpuBackend(WindowObserver observer) {
  return std::make_unique<CpuBackend>(std::move(observer));
}

}  // namespace mikami
