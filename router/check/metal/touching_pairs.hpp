#pragma once

#include <span>
#include <utility>
#include <vector>

#include "router/check/metal/box_index.hpp"

namespace mikami {

/// Finds the boxes of a set that touch each other. It keeps its memory from one use to the next.
class TouchingPairs {
 public:
  using Pair = std::pair<int32_t, int32_t>;

  /// Each two items whose `boxOfItem` touch, once, by position and the lower first. The result
  /// lasts until the next call.
  template <class Items, class BoxOf>
  std::span<const Pair> among(const Items& items, BoxOf boxOfItem) {
    boxes_.resize(items.size());
    std::ranges::transform(items, boxes_.begin(), boxOfItem);
    find();
    return pairs_;
  }

 private:
  void find();
  void askIndex();

  RawVector<Box> boxes_;
  BoxIndex index_;
  std::vector<Pair> pairs_;
};

}  // namespace mikami
