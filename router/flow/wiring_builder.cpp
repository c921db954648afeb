#include "router/flow/wiring_builder.hpp"

#include <algorithm>
#include <tuple>

#include "router/negotiate/tree.hpp"

namespace mikami {
namespace {

void addWire(const GridLayer& layer, Point a, Point b, Wiring& wiring) {
  if (a == b || !layer.carriesWires()) return;
  const Box line = boxOf(a, b);
  const Coord half = layer.halfWidth;
  wiring.wires.push_back({layer.layer, line.low(), line.high(), 2 * half, half, half});
}

/// Joins wires that touch or overlap on one line, as a stub and its route do.
void mergeWires(std::vector<Wire>& wires) {
  const auto line = [](const Wire& w) {
    const bool vertical = w.from.x == w.to.x;
    return std::tuple(w.layer, vertical, vertical ? w.from.x : w.from.y);
  };
  const auto along = [](Point p) { return p.x + p.y; };
  std::ranges::sort(wires, {}, [&](const Wire& w) { return std::tuple(line(w), along(w.from)); });
  size_t count = 0;
  for (const Wire& wire : wires) {
    Wire* last = count > 0 ? &wires[count - 1] : nullptr;
    if (last == nullptr || line(*last) != line(wire) || along(last->to) < along(wire.from)) {
      wires[count++] = wire;
    } else if (along(wire.to) > along(last->to)) {
      last->to = wire.to;
    }
  }
  wires.resize(count);
}

Wiring wiringOf(const Problem& problem, const Node* tree, int count) {
  const std::span<const GridLayer> layers = problem.grid.layers();
  Wiring wiring;
  for (int i = 0; i < count; ++i) {
    const Node& node = tree[i];
    const GridLayer& layer = layers[node.layer];
    if (node.hasPatch()) wiring.patches.push_back({layer.layer, patchFigure(layer, node).box});
    if (node.access != kNoIndex) {
      const AccessPoint& access = problem.access.points[node.access];
      if (access.via != AccessPoint::kNoVia) {
        wiring.vias.push_back({problem.vias[access.via].via, access.contact});
      }
      addWire(layers[access.layer], access.contact, access.bend(), wiring);
      addWire(layers[access.layer], access.bend(), access.cell, wiring);
    } else if (isWire(tree, i)) {
      addWire(layer, node.at, tree[node.parent].at, wiring);
    } else if (node.parent != kNoIndex) {
      wiring.vias.push_back({layers[std::min(node.layer, tree[node.parent].layer)].up.via, node.at});
    }
  }
  mergeWires(wiring.wires);
  return wiring;
}

}  // namespace

Routing wiringOf(const Problem& problem, const Forest& forest) {
  Routing routing(forest.nets.size());
#pragma omp parallel for schedule(dynamic, 256)
  for (int32_t n = 0; n < routing.count(); ++n) {
    const NetState& net = forest.nets[n];
    routing[NetId{n}] = wiringOf(problem, forest.nodes.data() + net.firstNode, net.nodeCount);
  }
  return routing;
}

}  // namespace mikami
