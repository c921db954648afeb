#pragma once

#include <vector>

#include "router/check/metal/plate.hpp"

namespace mikami {

/// A closed line of corners, with the metal on its left.
struct Ring {
  std::vector<Point> corners;
  bool isHole = false;
  int64_t area = 0;  ///< Of what it surrounds.
};

/// The outline of a polygon and of its holes. This is slow beside the rest of the checker, so rules
/// call it only for suspects.
std::vector<Ring> ringsOf(const Polygon& polygon);

/// True if the edge was one of the polygon's fixed metal already, from corner to corner.
bool isFixedEdge(const Polygon& polygon, Point from, Point to);

}  // namespace mikami
