#pragma once

#include <vector>

#include "router/grid/grid_plan.hpp"
#include "tools/generate/random.hpp"

namespace mikami {

using generate::Random;

inline bool oneIn(Random& random, int32_t count) { return random.between(1, count) == 1; }

inline Box randomBox(Random& random, const Box& within) {
  const auto corner = [&] {
    return Point{random.between(within.xlo, within.xhi), random.between(within.ylo, within.yhi)};
  };
  const Point first = corner();
  return boxOf(first, corner());
}

/// Layers of alternating direction and unequal pitch over the die, some without wrong-way wires
/// and some without any. Routing layer `i` has the `LayerId` 2i, and the cuts above it 2i + 1.
std::vector<LayerPlan> randomLayers(Random& random, int layerCount, const Box& die);

}  // namespace mikami
