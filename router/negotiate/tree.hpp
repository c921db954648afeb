#pragma once

#include "router/negotiate/wire_styles.hpp"
#include "router/parallel/hash.hpp"

namespace mikami {

/// An access point is the edge with most, and its node may have a patch.
inline constexpr int kMostFiguresPerNode = kMostAccessFigures + 1;

/// True if the node's edge is a wire.
template <class AnyNode>
MIKAMI_HD bool isWire(const AnyNode* tree, int i) {
  const Node& node = tree[i];
  return node.parent != kNoIndex && node.access == kNoIndex &&
         tree[node.parent].layer == node.layer;
}

/// The cells of a cell node's edge that lie on its own layer.
template <class AnyNode>
MIKAMI_HD Box centreLine(const AnyNode* tree, int i) {
  return boxOf(tree[i].at, isWire(tree, i) ? tree[tree[i].parent].at : tree[i].at);
}

MIKAMI_HD inline Figure patchFigure(const State& state, const NetState& net, const Node& node) {
  const GridLayer& layer = state.grid.layers[node.layer];
  const Coord half = layer.halfWidth;
  const Box box = layer.isVertical ? Box{-half, -node.patchBefore, half, node.patchAfter}
                                   : Box{-node.patchBefore, -half, node.patchAfter, half};
  return {moved(box, node.at), layer.layer,
          layer.isVertical ? side::kVerticalEnds : side::kHorizontalEnds, side::kAll,
          followsRule(state, net, node.at) ? styleOf(state, net, node.layer).clearance : 0};
}

/// Calls `visit(figure, role)` on the figures of a node's edge. They do not depend on which end of
/// the edge is the parent.
template <class AnyNode, class Visit>
MIKAMI_HD void forEachEdgeFigure(const State& state, const NetState& net, const AnyNode* tree,
                                 int i, Visit visit) {
  const Node& node = tree[i];
  if (node.access != kNoIndex) {
    uint32_t role = kAccessRole + static_cast<uint32_t>(node.access) * kMostFiguresPerNode;
    forEachAccessFigure(state.accessPoints[node.access], state.grid.layers, state.vias,
                        [&](const Figure& figure) { visit(figure, role++); });
  } else if (isWire(tree, i)) {
    const GridLayer& layer = state.grid.layers[node.layer];
    visit(layer.wire(node.at, tree[node.parent].at), kWireRole);
    const Box ruled = ruledPart(state, net, centreLine(tree, i));
    if (ruled.length() > 0) {
      const WireStyle& style = styleOf(state, net, node.layer);
      Figure wide = layer.wire(ruled.low(), ruled.high());
      wide.box = grown(ruled, style.halfWidth);
      wide.clearance = style.clearance;
      visit(wide, kRuledWireRole);
    }
  } else if (node.parent != kNoIndex) {
    const ViaFigures& via =
        viaAt(state, net, std::min(node.layer, tree[node.parent].layer), node.at);
    visit(moved(via.bottom, node.at), kViaAboveRole);
    visit(moved(via.cut, node.at), kViaAboveRole);
    visit(moved(via.top, node.at), kViaBelowRole);
  }
}

/// The same, with the node's patch.
template <class AnyNode, class Visit>
MIKAMI_HD void forEachFigure(const State& state, const NetState& net, const AnyNode* tree, int i,
                             Visit visit) {
  // Gathered first, so that a large visitor is compiled once.
  std::array<Figure, kMostFiguresPerNode> figures;
  std::array<uint32_t, kMostFiguresPerNode> roles;
  int count = 0;
  const auto add = [&](const Figure& figure, uint32_t role) {
    figures[count] = figure;
    roles[count++] = role;
  };
  if (tree[i].hasPatch()) add(patchFigure(state, net, tree[i]), kPatchRole);
  forEachEdgeFigure(state, net, tree, i, add);
  MIKAMI_ROLLED
  for (int k = 0; k < count; ++k) visit(figures[k], roles[k]);
}

/// Around the places that a node's edge joins: cheaper than its figures, for ruling it out.
template <class AnyNode>
MIKAMI_HD Box edgeBox(const State& state, const AnyNode* tree, int i) {
  if (tree[i].access == kNoIndex) return centreLine(tree, i);
  const AccessPoint& access = state.accessPoints[tree[i].access];
  return hull(boxOf(access.contact, access.cell), boxOf(access.leadStart(state.grid.layers)));
}

/// What entering a pin there costs, without penalties.
MIKAMI_HD inline Cost entryCost(const CostModel& costs, const AccessPoint& access) {
  return 1 + costs.length(0, access.detour) + (access.hasVia() ? costs.via : 0);
}

MIKAMI_HD inline uint64_t hashOf(const Figure& figure) {
  const Box& b = figure.box;
  return hashOf((uint64_t(uint32_t(b.xlo)) << 32U) | uint32_t(b.ylo),
                (uint64_t(uint32_t(b.xhi)) << 32U) | uint32_t(b.yhi), indexOf(figure.layer));
}

/// After a failure, a growing net searches from the new terminal, which ends soon if that is walled
/// in. While the tree is only its first terminal, the two take turns.
MIKAMI_HD inline bool searchesFromRoot(const State& state, const NetState& net) {
  if (net.failures == 0 || state.goals[net.goals.first].terminal == kNoIndex) return true;
  return net.nodeCount == 1 && net.failures % 2 == 0;
}

/// The word that holds the history of a node's edge at a point on it. A step of wire belongs to
/// the cell at its low end, and so does a via.
template <class AnyNode>
MIKAMI_HD Cell& historyWord(const State& state, const AnyNode* tree, int i, Point at) {
  if (tree[i].access != kNoIndex) return state.accessWords[tree[i].access];
  const GridLayer& layer = state.grid.layers[std::min(tree[i].layer, tree[tree[i].parent].layer)];
  const Box line = centreLine(tree, i);
  const auto stepAt = [](const Axis& axis, Coord value, Coord low, Coord high) {
    return axis.firstFrom(std::max(low, std::min(value, high - 1)) + 1) - 1;
  };
  return state.grid.cells[layer.cellIndex(stepAt(layer.x, at.x, line.xlo, line.xhi),
                                          stepAt(layer.y, at.y, line.ylo, line.yhi))];
}

}  // namespace mikami
