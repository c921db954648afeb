#pragma once

#include <span>
#include <utility>
#include <vector>

#include "router/model/geometry.hpp"
#include "router/parallel/large_pages.hpp"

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
  /// Among the boxes from `first` on, finds the pairs whose overlap starts at or beyond `from`.
  void findInPart(size_t first, Point from);

  RawVector<Box>
      boxes_;  ///< All, and then the halves that are being searched, each within the last.
  RawVector<int32_t> items_;  ///< Their positions.
  std::vector<Pair> pairs_;
};

}  // namespace mikami
