#pragma once

#include <algorithm>
#include <vector>

#include "router/grid/tiling.hpp"

namespace mikami {

template <class T>
void sortUnique(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Tells which items have ever lain near a place. It only grows, so an undo need not touch it, and
/// the caller must test what it finds.
class TileIndex {
 public:
  explicit TileIndex(const Tiling& tiling) : tiling_(tiling), tiles_(tiling.count()) {}

  void add(int32_t item, const Box& box) {
    const Tiling::Span span = tiling_.span(box);
    for (int k = 0; k < span.count(); ++k) {
      std::vector<int32_t>& tile = tiles_[span.tile(k)];
      if (std::find(tile.rbegin(), tile.rend(), item) == tile.rend()) tile.push_back(item);
    }
  }

  /// The items below `stop` in the tiles under the boxes: each once, in rising order.
  [[nodiscard]] std::vector<int32_t> near(const std::vector<Box>& boxes, size_t stop) const {
    std::vector<int32_t> tiles;
    for (const Box& box : boxes) {
      const Tiling::Span span = tiling_.span(box);
      for (int k = 0; k < span.count(); ++k) tiles.push_back(span.tile(k));
    }
    sortUnique(tiles);
    std::vector<int32_t> items;
    for (const int32_t tile : tiles) {
      std::ranges::copy_if(tiles_[tile], std::back_inserter(items),
                           [stop](int32_t item) { return static_cast<size_t>(item) < stop; });
    }
    sortUnique(items);
    return items;
  }

 private:
  Tiling tiling_;
  std::vector<std::vector<int32_t>> tiles_;
};

}  // namespace mikami
