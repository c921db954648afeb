#pragma once

#include <span>
#include <vector>

#include "router/access/pin_access.hpp"
#include "router/negotiate/state.hpp"
#include "router/order/coarse_grid.hpp"

namespace mikami {

/// An edge of a net's spanning tree, from a terminal that is connected before it to the next.
struct Connection {
  int32_t from = 0;
  int32_t to = 0;
  std::vector<Goal> waypoints;  ///< Between the windows of a long one.
};

struct NetConnections {
  std::vector<Connection> connections;
  std::vector<GuideBox> guides;
};

/// Routes the connections that are too long for one window over a coarse grid, within their net's
/// guides if it has any and around congestion, and gives them waypoints.
void addWaypoints(const GridPlan& grid, CoarseGrid& coarse, const PinAccess& access,
                  std::span<const NetId> order, IdVector<NetId, NetConnections>& nets);

}  // namespace mikami
