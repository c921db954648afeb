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
  RawVector<Obstacle> obstacles;
  std::vector<WireStyle> wireStyles;    ///< By non-default rule, then by grid layer.
  IdVector<NetId, int32_t> firstStyle;  ///< `kNoIndex` for a net without a rule.
  PinAccess access;
  NetOrder order;
  /// Wires that nets have already, with no strand. They press like routes, and never give way.
  std::vector<NetFigure> kept{};
  IdVector<NetId, IndexRange> keptOf{};
  bool hasSoftObstacles = false;  ///< Saves looking through all obstacles where there are none.
  Strategy strategy{};
  std::vector<int16_t> cellCosts{};  ///< Only of a plain grid.
};

/// The parts of `State` that tell what figures a tree has, as they lie on the host.
inline State hostView(const Problem& problem) {
  State state;
  state.grid = problem.grid.view();
  state.grid.rules = problem.rules.data();
  state.pitch = problem.grid.pitch();
  state.placementStep = problem.placementStep;
  state.vias = problem.vias.data();
  state.accessPoints = problem.access.points.data();
  state.terminals = problem.access.terminals.data();
  state.goals = problem.order.goals.data();
  state.wireStyles = problem.wireStyles.data();
  state.strategy = problem.strategy;
  if (!problem.cellCosts.empty()) state.cellCosts = problem.cellCosts.data();
  return state;
}

/// The routes of all nets, as trees in one pool of nodes.
struct Forest {
  RawVector<NetState> nets;
  RawVector<Node> nodes;

  /// Takes over the trees whose signatures differ, and returns their numbers.
  std::vector<NetId> takeChanged(const Forest& newer) {
    std::vector<NetId> changed;
    for (size_t n = 0; n < nets.size(); ++n) {
      const NetState& net = newer.nets[n];
      if (net.signature == nets[n].signature) continue;
      changed.push_back(static_cast<NetId>(n));
      nets[n] = net;
      nets[n].firstNode = static_cast<int32_t>(nodes.size());
      const auto first = newer.nodes.begin() + net.firstNode;
      nodes.insert(nodes.end(), first, first + net.nodeCount);
    }
    return changed;
  }
};

}  // namespace mikami
