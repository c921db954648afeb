#pragma once

#include <span>
#include <vector>

#include "router/access/access_point.hpp"
#include "router/grid/grid_plan.hpp"
#include "router/model/shapes.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {

/// The terminals of all nets that need wires, with the ways into each.
struct PinAccess {
  RawVector<AccessPoint> points;  ///< Those of one terminal, and of one net, lie together.
  std::vector<Terminal> terminals;
  IdVector<NetId, IndexRange> terminalsOf;  ///< Leaves out the terminals that cannot be entered.
};

/// Finds access points once for each class of macro, orientation and track offset. They are legal
/// against their own instance; the back end holds them against neighbours and power.
PinAccess findPinAccess(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                        std::span<const ViaFigures> vias, std::span<const FigureRules> rules);

}  // namespace mikami
