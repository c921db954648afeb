#pragma once

#include "router/grid/grid_plan.hpp"

namespace mikami {

/// The cells of the whole grid that lie in the box, and whose metal lies in the region. The lines
/// on which the cutout has wires are tracks too, so that new wire fits between another router's.
GridPlan siteGrid(const GridPlan& whole, const Design& cutout, const Box& box, const Box& region);

}  // namespace mikami
