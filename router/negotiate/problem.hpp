#pragma once

#include <span>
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

  /// Replaces the trees of these nets by those of `newer`, in their order.
  void takeOver(std::span<const NetId> changed, const Forest& newer) {
    for (size_t i = 0; i < changed.size(); ++i) {
      NetState& net = nets[indexOf(changed[i])] = newer.nets[i];
      net.firstNode += static_cast<int32_t>(nodes.size());
    }
    nodes.insert(nodes.end(), newer.nodes.begin(), newer.nodes.end());
  }
};

}  // namespace mikami
