#pragma once

#include <vector>

#include "router/access/pin_access.hpp"
#include "router/grid/grid_plan.hpp"
#include "router/order/net_order.hpp"

namespace mikami {

/// All that negotiation needs of a design, on the host.
struct Problem {
  Box die;
  Coord placementStep = 1;
  GridPlan grid;
  std::vector<ViaFigures> vias;  ///< That access points may use.
  std::vector<FigureRules> rules;
  std::vector<Obstacle> obstacles;
  PinAccess access;
  NetOrder order;
};

/// The routes of all nets, as trees in one pool of nodes.
struct Forest {
  std::vector<NetState> nets;
  std::vector<Node> nodes;
};

}  // namespace mikami
