#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// An edge of a tree, by the positions of its two points.
struct TreeEdge {
  int32_t from = 0;
  int32_t to = 0;
};

/// A shortest rectilinear spanning tree, or for many points one very close to it. Each edge starts
/// at the first point or at the end of an earlier edge.
std::vector<TreeEdge> spanningTree(std::span<const Point> points);

}  // namespace mikami
