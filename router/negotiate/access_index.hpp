#pragma once

#include <vector>

#include "router/negotiate/problem.hpp"

namespace mikami {

/// The access points, sorted by their lowest layer and the tile of their centre.
struct AccessIndex {
  std::vector<int32_t> firstEntry;  ///< By bin, and one past the last.
  std::vector<AccessEntry> entries;
  std::vector<Coord> reach;  ///< By layer: how far figures lie from a centre; -1 if it has none.
};

AccessIndex indexAccessPoints(const Problem& problem, const Tiling& tiling);

}  // namespace mikami
