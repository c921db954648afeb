#pragma once

#include "io/view/scene.hpp"
#include "router/model/design.hpp"

namespace mikami::view {

/// Adds to the scene of `design` and `added` the wiring that they have gained and lost since
/// `base`, which has the same layers and units. Nets are matched by name. A wire that is only
/// written in other pieces, or in the other direction, is no change.
void addChanges(const Design& base, const Design& design, const Routing& added, Scene& scene);

}  // namespace mikami::view
