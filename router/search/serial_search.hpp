#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "router/search/window.hpp"

// What the searches of one CPU thread share.

namespace mikami {

/// Calls `visit(index)` on the cells that have any of the marks.
template <class Visit>
void forEachMarkedCell(const Window& window, Cell marks, Visit visit) {
  constexpr int kStretch = 64;  // Few cells have marks; a stretch is ruled out in one go.
  for (int first = 0; first < window.cellCount(); first += kStretch) {
    const int stop = std::min(first + kStretch, window.cellCount());
    Cell found = 0;
    for (int index = first; index < stop; ++index) found |= window.cells[index];
    if ((found & marks) == 0) continue;
    for (int index = first; index < stop; ++index) {
      if ((window.cells[index] & marks) != 0) visit(index);
    }
  }
}

/// Calls `visit(index, cost)` on each way to leave the source. Returns the least cost of joining
/// the target, which every path has still to pay.
template <class Visit>
Cost forEachStart(const Window& window, Visit visit) {
  Cost leastEnd = kUnreachable;
  forEachMarkedCell(window, cell::kSourceLine | cell::kTargetLine, [&](int index) {
    if ((window.cells[index] & cell::kSourceLine) != 0) visit(index, 0);
    if ((window.cells[index] & cell::kTargetLine) != 0) leastEnd = 0;
  });
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    if (gate.isTarget) {
      leastEnd = std::min(leastEnd, gate.cost);
    } else {
      visit(gate.cell, gate.cost);
    }
  }
  return leastEnd == kUnreachable ? 0 : leastEnd;
}

/// A path on a plain grid is on a line that heads one way, or ready to start one after a bend or a
/// via. On a chip it is always ready.
enum class Stance : uint8_t { kWest, kEast, kSouth, kNorth, kReady };
inline constexpr size_t kHeadings = 4;

/// The cells that wait to be expanded, in buckets by a key that never falls along a path. Within a
/// bucket the order is arbitrary, and a cell that improves is expanded again.
class BucketQueue {
 public:
  struct Entry {
    int32_t column;
    int32_t row;
    Cost cost;
    int32_t next;  ///< In the same bucket; 0 ends the list.
    int16_t layer;
    Stance stance;

    [[nodiscard]] Place place() const { return {layer, column, row}; }
  };

  void begin(const CostModel& costs) {
    entries_.assign(1, {});
    grainBits_ = costs.grainBits;
    stopBucket_ = 0;
  }

  [[gnu::always_inline]] void push(Cost key, Place place, Cost cost,
                                   Stance stance = Stance::kReady) {
    const size_t bucket = key >> grainBits_;
    if (bucket >= stopBucket_) {
      stopBucket_ = bucket + 1;
      if (stopBucket_ > buckets_.size()) buckets_.resize(2 * stopBucket_);
    }
    entries_.push_back({place.column, place.row, cost, buckets_[bucket],
                        static_cast<int16_t>(place.layer), stance});
    buckets_[bucket] = static_cast<int32_t>(entries_.size() - 1);
  }

  /// Calls `expand(entry)` by rising key, until the keys are above `bound()`.
  template <class Bound, class Expand>
  void drain(Bound bound, Expand expand) {
    size_t bucket = 0;
    for (; bucket < stopBucket_ && bucket <= bound() >> grainBits_; ++bucket) {
      while (buckets_[bucket] != 0) {
        const Entry entry = entries_[buckets_[bucket]];
        buckets_[bucket] = entry.next;
        expand(entry);
      }
    }
    std::fill(buckets_.data() + bucket, buckets_.data() + stopBucket_, 0);
    pushed_ += std::ssize(entries_) - 1;
  }

  /// In all searches so far.
  [[nodiscard]] int64_t pushed() const { return pushed_; }

 private:
  std::vector<Entry> entries_;
  std::vector<int32_t> buckets_;
  size_t stopBucket_ = 0;
  uint32_t grainBits_ = 0;
  int64_t pushed_ = 0;
};

}  // namespace mikami
