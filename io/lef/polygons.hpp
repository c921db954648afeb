#pragma once

#include <span>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

bool hasSlantedEdge(std::span<const Point> polygon);

/// Disjoint boxes that cover a polygon. A slanted edge becomes a staircase just outside it.
std::vector<Box> boxesOfPolygon(std::span<const Point> polygon);

/// Disjoint boxes that cover what a polygon leaves of a frame.
std::vector<Box> boxesAroundPolygon(std::span<const Point> polygon, const Box& frame);

}  // namespace mikami
