#include "router/search/a_star.hpp"

#include <algorithm>

namespace mikami {
namespace {

/// A bucket spans about a third of a step. Within it the order is arbitrary, and a cell that
/// improves is expanded again.
constexpr uint32_t kBucketShift = 6;

}  // namespace

[[gnu::always_inline]] inline void AStar::reach(Window& window, Place place, Cost cost) {
  Label& label = window.labels[window.indexOf(place)];
  if (cost >= costOf(label)) return;
  const Cost estimate = cost + window.leftFrom(place);
  if (estimate > arrivalCost(window.best)) return;
  label = labelOf(cost);
  const size_t bucket = estimate >> kBucketShift;
  if (bucket >= stopBucket_) {
    stopBucket_ = bucket + 1;
    if (stopBucket_ > buckets_.size()) buckets_.resize(2 * stopBucket_);
  }
  entries_.push_back({place, cost, buckets_[bucket]});
  buckets_[bucket] = static_cast<int32_t>(entries_.size() - 1);
}

template <Move Direction>
[[gnu::always_inline]] inline void AStar::follow(Window& window, const Entry& from, int index) {
  Place to;
  const Cost step = window.step(from.place, index, Direction, to);
  if (step < kUnreachable) reach(window, to, from.cost + step);
}

void AStar::seed(Window& window) {
  entries_.assign(1, {});
  stopBucket_ = 0;
  std::fill_n(window.labels, window.cellCount(), kUnreached);
  constexpr int kStretch = 64;  // Few cells are on the source; a stretch is ruled out in one go.
  for (int first = 0; first < window.cellCount(); first += kStretch) {
    const int stop = std::min(first + kStretch, window.cellCount());
    Cell marks = 0;
    for (int index = first; index < stop; ++index) marks |= window.cells[index];
    if ((marks & cell::kSourceLine) == 0) continue;
    for (int index = first; index < stop; ++index) {
      if ((window.cells[index] & cell::kSourceLine) != 0) reach(window, window.placeOf(index), 0);
    }
  }
  for (const Gate* gate = window.gates; gate != window.gates + window.gateCount; ++gate) {
    if (!gate->isTarget) reach(window, window.placeOf(gate->cell), gate->cost);
  }
}

void AStar::run(Window& window) {
  seed(window);
  size_t bucket = 0;
  for (; bucket < stopBucket_ && bucket <= arrivalCost(window.best) >> kBucketShift; ++bucket) {
    while (buckets_[bucket] != 0) {
      const Entry entry = entries_[buckets_[bucket]];
      buckets_[bucket] = entry.next;
      const int index = window.indexOf(entry.place);
      if (entry.cost > costOf(window.labels[index])) continue;
      const Cost total = entry.cost + window.endCost(index, true);
      window.best = std::min(window.best, arrivalOf(total, index));
      follow<Move::kWest>(window, entry, index);
      follow<Move::kEast>(window, entry, index);
      follow<Move::kSouth>(window, entry, index);
      follow<Move::kNorth>(window, entry, index);
      follow<Move::kDown>(window, entry, index);
      follow<Move::kUp>(window, entry, index);
    }
  }
  std::fill(buckets_.data() + bucket, buckets_.data() + stopBucket_, 0);
}

}  // namespace mikami
