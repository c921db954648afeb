#pragma once

#include <vector>

#include "router/model/shapes.hpp"
#include "router/parallel/large_pages.hpp"

// A via along a power rail may have ten thousand cuts, and a chip many millions of them. They
// hardly ever matter one by one, since the via's metal keeps other nets away.

namespace mikami {

/// As `flatten`, but a via of special wiring that has many cuts gets one shape around them all.
/// The router keeps its distance from that, and the checker unfolds it where a route comes near.
RawVector<Shape> flattenWithCutArrays(const Design& design);

/// The `item` of such a shape is its via's place in its net's special wiring.
inline bool isCutArray(const Shape& shape) {
  return shape.kind == ShapeKind::kSpecial && shape.item >= 0;
}

/// The cuts that an array stands for.
std::vector<Box> cutsOf(const Design& design, const Shape& array);

}  // namespace mikami
