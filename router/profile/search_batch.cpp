#include "router/profile/search_batch.hpp"

#include <algorithm>
#include <span>

namespace mikami {
namespace {

/// 2 GB.
constexpr int64_t kMostRecordedCells = int64_t{1} << 29U;

GridPlan planOf(const Grid& grid) {
  std::vector<LayerPlan> plans;
  for (const GridLayer& layer : std::span(grid.layers, grid.layerCount)) {
    plans.push_back({layer,
                     {layer.x.at, layer.x.at + layer.x.count},
                     {layer.y.at, layer.y.at + layer.y.count}});
  }
  return GridPlan(plans);
}

/// Only its layers and its size are set.
Window outlineOf(const Grid& grid, const Box& box, WindowLayout layout) {
  Window window;
  window.outline(grid, box, layout);
  return window;
}

}  // namespace

SearchBatch::Arrangement SearchBatch::arrangedFor(StateMemory memory) const {
  Arrangement arranged = linear;
  arranged.layout.memory = memory;
  int64_t words = 0;
  for (auto search = arranged.searches.rbegin(); search != arranged.searches.rend(); ++search) {
    const Window from = outlineOf(grid.view(), search->box, linear.layout);
    const Window to = outlineOf(grid.view(), search->box, arranged.layout);
    search->words = words = std::max(words, to.size.searchWords());
    search->firstPadded = arranged.paddedCells;
    search->paddedCells = to.size.cells;
    arranged.paddedCells += inCacheLines(to.size.cells);
    for (Gate& gate :
         std::span(arranged.gates).subspan(search->gates.first, search->gates.size())) {
      gate.cell = to.indexOf(from.placeOf(gate.cell));
    }
  }
  return arranged;
}

SearchRecorder::Kept SearchRecorder::copyOf(const Grid& grid, const Task& task,
                                            const Window& window) {
  const Window linear = outlineOf(grid, task.box, {StateMemory::kLinear, window.isPlain()});
  Kept kept;
  kept.search = {task.box,
                 window.costs,
                 window.targetBox,
                 window.likelyCost,
                 window.likelyDetour,
                 {},
                 0,
                 linear.size.searchWords()};
  kept.cells.reserve(linear.cellCount());
  for (int l = 0; l < window.layerCount; ++l) {
    for (int row = 0; row < window.layers[l].height; ++row) {
      const Cell* first = window.cells + window.indexOf({l, 0, row});
      kept.cells.insert(kept.cells.end(), first, first + window.layers[l].width);
    }
  }
  kept.gates.assign(window.gates, window.gates + window.gateCount);
  for (Gate& gate : kept.gates) gate.cell = linear.indexOf(window.placeOf(gate.cell));
  return kept;
}

void SearchRecorder::record(const State& state, const Task& task, const Window& window) {
  const uint64_t lot = hashOf(state.round.number, indexOf(task.net));
  if (lot > highestLot_) return;
  Kept kept = copyOf(state.grid, task, window);
  kept.lot = lot;
  const std::scoped_lock lock(mutex_);
  if (lot > highestLot_) return;
  if (!grid_) grid_ = planOf(state.grid);
  isPlain_ = window.isPlain();
  cells_ += std::ssize(kept.cells);
  kept_.push_back(std::move(kept));
  while (std::ssize(kept_) > mostSearches_ || cells_ > kMostRecordedCells) thinOut();
}

void SearchRecorder::thinOut() {
  highestLot_ = highestLot_ / 2;
  std::erase_if(kept_, [this](const Kept& kept) { return kept.lot > highestLot_; });
  cells_ = 0;
  for (const Kept& kept : kept_) cells_ += std::ssize(kept.cells);
}

std::optional<SearchBatch> SearchRecorder::finish() {
  if (kept_.empty()) return std::nullopt;
  std::ranges::sort(kept_, {}, [](const Kept& k) { return std::pair(-k.search.words, k.lot); });
  SearchBatch batch{std::move(*grid_), {{StateMemory::kLinear, isPlain_}, {}, {}}, {}};
  std::vector<Gate>& gates = batch.linear.gates;
  batch.cells.reserve(cells_);
  for (Kept& kept : kept_) {
    kept.search.firstCell = std::ssize(batch.cells);
    kept.search.gates.first = static_cast<int>(gates.size());
    batch.cells.insert(batch.cells.end(), kept.cells.begin(), kept.cells.end());
    gates.insert(gates.end(), kept.gates.begin(), kept.gates.end());
    kept.search.gates.stop = static_cast<int>(gates.size());
    batch.linear.searches.push_back(kept.search);
    kept = {};
  }
  kept_.clear();
  return batch;
}

}  // namespace mikami
