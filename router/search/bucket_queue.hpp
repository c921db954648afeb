#pragma once

#include <algorithm>
#include <vector>

#include "router/search/cost.hpp"

namespace mikami {

/// The cells that wait to be expanded, in buckets by a key that never falls along a path. Within a
/// bucket the order is arbitrary, and a cell that improves is expanded again.
template <class Entry>
class BucketQueue {
 public:
  void begin(const CostModel& costs) {
    count_ = 1;
    grainBits_ = costs.grainBits;
    stopBucket_ = 0;
  }

  [[gnu::always_inline]] void push(Cost key, const Entry& entry) {
    const size_t bucket = key >> grainBits_;
    if (bucket >= stopBucket_ || count_ >= room_) [[unlikely]] {
      makeRoom(bucket);
    }
    links_[count_] = {entry, buckets_[bucket]};
    buckets_[bucket] = static_cast<int32_t>(count_++);
  }

  /// Calls `expand(entry)` by rising key, until the keys are above `bound()`.
  template <class Bound, class Expand>
  void drain(Bound bound, Expand expand) {
    size_t bucket = 0;
    for (; bucket < stopBucket_ && bucket <= bound() >> grainBits_; ++bucket) {
      while (buckets_[bucket] != 0) {
        const Link link = links_[buckets_[bucket]];
        buckets_[bucket] = link.next;
        expand(link.entry);
      }
    }
    std::fill(buckets_.data() + bucket, buckets_.data() + stopBucket_, 0);
    pushed_ += static_cast<int64_t>(count_) - 1;
  }

  /// In all searches so far.
  [[nodiscard]] int64_t pushed() const { return pushed_; }

 private:
  /// The vector doubles by itself; this only keeps it from touching pages before they are needed.
  static constexpr size_t kLinksPerGrowth = 1024;

  struct Link {
    Entry entry;
    int32_t next;  ///< In the same bucket; 0 ends the list.
  };

  [[gnu::noinline]] void makeRoom(size_t bucket) {
    stopBucket_ = std::max(stopBucket_, bucket + 1);
    if (stopBucket_ > buckets_.size()) buckets_.resize(2 * stopBucket_);
    if (count_ >= room_) links_.resize(room_ = count_ + kLinksPerGrowth);
  }

  std::vector<Link> links_;
  std::vector<int32_t> buckets_;
  // Of another type than the entries and the labels, whose stores then cannot change them.
  size_t count_ = 0;
  size_t room_ = 0;
  size_t stopBucket_ = 0;
  size_t grainBits_ = 0;
  int64_t pushed_ = 0;
};

}  // namespace mikami
