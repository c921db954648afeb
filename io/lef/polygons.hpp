#pragma once

#include <span>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// On which side of a slanted edge the staircase lies that replaces it. Inside suits a pin, where
/// a wire must meet real metal; outside suits all that wires keep away from.
enum class Staircase : uint8_t { kInside, kOutside };

bool hasSlantedEdge(std::span<const Point> polygon);

/// A polygon as disjoint boxes.
std::vector<Box> boxesOfPolygon(std::span<const Point> polygon, Staircase staircase);

/// Disjoint boxes that cover what a polygon leaves of a frame.
std::vector<Box> boxesAroundPolygon(std::span<const Point> polygon, const Box& frame);

}  // namespace mikami
