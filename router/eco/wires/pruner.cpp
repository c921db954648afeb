#include "router/eco/wires/pruner.hpp"

#include "router/check/metal/disjoint_pieces.hpp"
#include "router/check/metal/plate.hpp"

namespace mikami {
namespace {

using Edge = WireGraph::Edge;

bool touchesMetal(const LayerBox& patch, const std::vector<Shape>& metal) {
  return std::ranges::any_of(metal, [&patch](const Shape& shape) {
    return shape.layer == patch.layer && isJoined(shape.box, patch.box);
  });
}

std::vector<Shape> wiresAndVias(const Technology& tech, const Wiring& wiring) {
  std::vector<Shape> shapes;
  appendShapes(tech, {wiring.wires, wiring.vias, {}}, NetId{0}, ShapeKind::kRouted, shapes);
  return shapes;
}

bool isOnPin(const Design& design, const Net& net, LayerId layer, Point at) {
  return std::ranges::any_of(net.pins, [&](PinRef pin) {
    if (pin.instance != InstanceId::kNone && !contains(outlineOf(design, pin.instance), at)) {
      return false;
    }
    return std::ranges::any_of(shapesOf(design, pin), [&](const LayerBox& shape) {
      return shape.layer == layer && contains(placed(design, pin, shape.box), at);
    });
  });
}

/// A quick test that most nets pass: each wire and via ends where another does, on a wire or on a
/// pin.
bool hasNoLooseEnd(const Design& design, const Net& net) {
  std::vector<std::tuple<LayerId, Coord, Coord>> ends;
  ends.reserve(2 * (net.wiring.wires.size() + net.wiring.vias.size()));
  for (const Wire& wire : net.wiring.wires) {
    for (const Point at : {wire.from, wire.to}) ends.emplace_back(wire.layer, at.x, at.y);
  }
  for (const PlacedVia& via : net.wiring.vias) {
    ends.emplace_back(design.tech.vias[via.via].bottom, via.at.x, via.at.y);
    ends.emplace_back(design.tech.vias[via.via].top, via.at.x, via.at.y);
  }
  std::ranges::sort(ends);
  for (size_t i = 0; i < ends.size(); ++i) {
    if ((i > 0 && ends[i - 1] == ends[i]) || (i + 1 < ends.size() && ends[i + 1] == ends[i])) {
      continue;
    }
    const LayerId layer = std::get<0>(ends[i]);
    const Point at{std::get<1>(ends[i]), std::get<2>(ends[i])};
    const auto passes = [&](const Wire& wire) {
      return wire.layer == layer && contains(boxOf(wire.from, wire.to), at) && wire.from != at &&
             wire.to != at;
    };
    if (!isOnPin(design, net, layer, at) && std::ranges::none_of(net.wiring.wires, passes)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Pruner::Pruner(const Design& design, NetId net, const Wiring& wiring, WireGraph& graph)
    : tech_(design.tech),
      wiring_(wiring),
      fixed_(design.nets[net].fixed),
      graph_(graph),
      isHeld_(graph.pieceOf.size()) {
  for (const WireGraph::Pad& pad : graph.pads) isHeld_[pad.node] = 1;
}

void Pruner::hold(int32_t wire, Coord along) {
  Edge& edge = *std::ranges::find_if(graph_.edges, [&](const Edge& e) {
    return !e.isVia && e.element == wire && e.stretch.low <= along && along <= e.stretch.high;
  });
  if (along == edge.stretch.low || along == edge.stretch.high) {
    isHeld_[along == edge.stretch.low ? edge.from : edge.to] = 1;
    return;
  }
  Edge upper = edge;
  upper.from = edge.to = static_cast<int32_t>(isHeld_.size());
  upper.stretch.low = edge.stretch.high = along;
  isHeld_.push_back(1);
  graph_.pieceOf.push_back(graph_.pieceOf[edge.from]);
  graph_.edges.push_back(upper);
}

void Pruner::holdWiresFrom(size_t first) {
  for (const Edge& edge : graph_.edges) {
    if (edge.isVia || static_cast<size_t>(edge.element) < first) continue;
    isHeld_[edge.from] = isHeld_[edge.to] = 1;
  }
}

Wiring Pruner::prune(const Limits& limits, std::span<const FigureRules> rules) {
  std::ranges::sort(graph_.edges, {},
                    [](const Edge& e) { return std::tuple(e.isVia, e.element, e.stretch.low); });
  removeLeaves();
  restoreEndsOnPads();
  restoreMinimumArea(rules, limits.placementStep());
  Wiring left;
  appendWires(limits, left);
  for (const Edge& edge : graph_.edges) {
    if (edge.isVia && edge.isAlive) left.vias.push_back(wiring_.vias[edge.element]);
  }
  appendPatches(limits, left);
  return left;
}

void Pruner::removeLeaves() {
  degree_.assign(isHeld_.size(), 0);
  // The exclusive or of the edges at a node is the only one, once that is a leaf.
  std::vector<int32_t> edgesAt(isHeld_.size());
  const auto count = [&](int32_t edge, int32_t change) {
    for (const int32_t node : {graph_.edges[edge].from, graph_.edges[edge].to}) {
      degree_[node] += change;
      edgesAt[node] ^= edge;
    }
  };
  for (int32_t edge = 0; edge < std::ssize(graph_.edges); ++edge) count(edge, 1);
  for (int32_t start = 0; start < std::ssize(isHeld_); ++start) {
    for (int32_t node = start; degree_[node] == 1 && isHeld_[node] == 0;) {
      Edge& edge = graph_.edges[edgesAt[node]];
      if (edge.isLocked) break;
      edge.isAlive = false;
      count(edgesAt[node], -1);
      node = edge.from == node ? edge.to : edge.from;
    }
  }
}

/// A wire that runs on over its pin may fill what would be a notch between the two.
void Pruner::restoreEndsOnPads() {
  const auto carryOn = [](auto edge, auto stop) {
    for (auto before = edge; edge != stop; before = edge++) {
      if (edge->isOnPad && before->isAlive && !before->isVia && before->element == edge->element) {
        edge->isAlive = true;
      }
    }
  };
  carryOn(graph_.edges.begin(), graph_.edges.end());
  carryOn(graph_.edges.rbegin(), graph_.edges.rend());
}

void Pruner::restoreMinimumArea(std::span<const FigureRules> rules, Coord step) {
  DisjointPieces sets;
  sets.reset(isHeld_.size());
  for (const Edge& edge : graph_.edges) {
    if (edge.isAlive && !edge.isVia) sets.join(edge.from, edge.to);
  }
  const std::span<const int32_t> metalOf = sets.numbered();
  std::vector<int64_t> length(metalOf.size());
  for (const WireGraph::Pad& pad : graph_.pads) length[metalOf[pad.node]] = kMaxCoord;
  for (const Edge& edge : graph_.edges) {
    if (edge.isAlive) length[metalOf[edge.from]] += edge.stretch.high - edge.stretch.low;
  }
  for (Edge& edge : graph_.edges) {
    if (edge.isAlive || edge.isVia || degree_[edge.from] + degree_[edge.to] == 0) continue;
    const Wire& wire = wiring_.wires[edge.element];
    const bool startsLow = degree_[edge.from] > 0;
    int64_t& has = length[metalOf[startsLow ? edge.from : edge.to]];
    const int64_t missing = rules[indexOf(wire.layer)].minLength + 1 - wire.width - has;
    if (missing <= 0) continue;
    const Coord stub = std::min(-floorTo(static_cast<Coord>(-missing), step),
                                edge.stretch.high - edge.stretch.low);
    edge.stretch = startsLow ? Stretch{edge.stretch.low, edge.stretch.low + stub}
                             : Stretch{edge.stretch.high - stub, edge.stretch.high};
    edge.isAlive = true;
    has += stub;
  }
}

void Pruner::appendWires(const Limits& limits, Wiring& left) const {
  auto edge = graph_.edges.begin();
  for (int32_t i = 0; i < std::ssize(wiring_.wires); ++i) {
    const Wire& wire = wiring_.wires[i];
    const bool isLockedDot = wire.from == wire.to && (static_cast<size_t>(i) < fixed_.wires ||
                                                      !limits.allows({wire.layer, boxOf(wire)}));
    if (isLockedDot) left.wires.push_back(wire);
    std::optional<Stretch> run;
    for (; edge != graph_.edges.end() && !edge->isVia && edge->element == i; ++edge) {
      if (!edge->isAlive) continue;
      if (run && run->high == edge->stretch.low)
        left.wires.pop_back();
      else
        run = edge->stretch;
      run->high = edge->stretch.high;
      left.wires.push_back(partOf(wire, *run));
    }
  }
}

/// A patch goes with the last wire or via that it lies on.
void Pruner::appendPatches(const Limits& limits, Wiring& left) const {
  if (wiring_.patches.empty()) return;
  const std::vector<Shape> metal = wiresAndVias(tech_, left);
  for (size_t i = 0; i < wiring_.patches.size(); ++i) {
    const LayerBox& patch = wiring_.patches[i];
    if (i < fixed_.patches || !limits.allows(patch) || touchesMetal(patch, metal)) {
      left.patches.push_back(patch);
    }
  }
}

bool hasDanglingVia(const Design& design, NetId net, const Limits& limits,
                    std::span<const FigureRules> rules) {
  const Wiring& wiring = design.nets[net].wiring;
  if (wiring.vias.empty() || hasNoLooseEnd(design, design.nets[net])) return false;
  WireGraph graph = graphOf(design, net, wiring, limits, wiring.count());
  return Pruner(design, net, wiring, graph).prune(limits, rules).vias.size() < wiring.vias.size();
}

}  // namespace mikami
