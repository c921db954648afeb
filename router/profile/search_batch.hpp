#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "router/grid/grid_plan.hpp"
#include "router/negotiate/state.hpp"
#include "router/profile/replay.hpp"

namespace mikami {

/// Searches of one routing, by falling size, for any router to repeat.
struct SearchBatch {
  /// What depends on where the windows are to lie.
  struct Arrangement {
    WindowLayout layout;
    std::vector<RecordedSearch> searches;
    std::vector<Gate> gates;
    int64_t paddedCells = 0;
  };

  GridPlan grid;
  Arrangement linear;
  std::vector<Cell> cells;

  [[nodiscard]] int size() const { return static_cast<int>(linear.searches.size()); }
  [[nodiscard]] Arrangement arrangedFor(StateMemory memory) const;
};

/// Keeps an even sample of a routing's searches. The sample does not depend on the order of calls.
class SearchRecorder {
 public:
  /// It keeps one in two, in four and so on, until no more than `mostSearches` are left, and their
  /// cells fit a few gigabytes.
  explicit SearchRecorder(int64_t mostSearches) : mostSearches_(mostSearches) {}

  /// A `WindowObserver`.
  void record(const State& state, const Task& task, const Window& window);

  /// Nothing if there were no searches.
  std::optional<SearchBatch> finish();

 private:
  struct Kept {
    uint64_t lot = 0;
    RecordedSearch search;
    std::vector<Cell> cells;
    std::vector<Gate> gates;
  };

  static Kept copyOf(const Grid& grid, const Task& task, const Window& window);
  void thinOut();

  int64_t mostSearches_;
  std::atomic<uint64_t> highestLot_ = UINT64_MAX;
  std::mutex mutex_;
  std::optional<GridPlan> grid_;
  bool isPlain_ = false;
  std::vector<Kept> kept_;
  int64_t cells_ = 0;
};

}  // namespace mikami
