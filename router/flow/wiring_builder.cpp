#include "router/flow/wiring_builder.hpp"

#include <algorithm>
#include <tuple>

#include "router/negotiate/tree.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 256;

void addWire(const GridLayer& layer, Point a, Point b, Coord half, Wiring& wiring) {
  if (a == b || !layer.carriesWires()) return;
  const Box line = boxOf(a, b);
  wiring.wires.push_back({layer.layer, line.low(), line.high(), 2 * half, half, half});
}

/// A wire of the tree: at its rule's width, and at the default one where it tapers.
void addEdge(const State& state, const NetState& net, int index, const Box& line, Wiring& wiring) {
  const GridLayer& layer = state.grid.layers[index];
  if (!layer.carriesWires()) {
    wiring.patches.push_back({layer.layer, grown(line, layer.halfWidth)});
    return;
  }
  const Box ruled = ruledPart(state, net, line);
  if (ruled.length() <= 0) {
    addWire(layer, line.low(), line.high(), layer.halfWidth, wiring);
    return;
  }
  addWire(layer, line.low(), ruled.low(), layer.halfWidth, wiring);
  addWire(layer, ruled.low(), ruled.high(), styleOf(state, net, index).halfWidth, wiring);
  addWire(layer, ruled.high(), line.high(), layer.halfWidth, wiring);
}

/// Joins wires that touch or overlap on one line, as a stub and its route do.
void mergeWires(std::vector<Wire>& wires) {
  const auto line = [](const Wire& w) {
    const bool vertical = w.from.x == w.to.x;
    return std::tuple(w.layer, w.width, vertical, vertical ? w.from.x : w.from.y);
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

Wiring wiringOf(const State& state, const NetState& net, const Node* tree) {
  Wiring wiring;
  for (int i = 0; i < net.nodeCount; ++i) {
    const Node& node = tree[i];
    if (node.hasPatch()) {
      const Figure patch = patchFigure(state, net, node);
      wiring.patches.push_back({patch.layer, patch.box});
    }
    if (node.access != kNoIndex) {
      const AccessPoint& access = state.accessPoints[node.access];
      const GridLayer& layer = state.grid.layers[access.layer];
      if (access.hasVia()) {
        wiring.vias.push_back({state.vias[access.via].via, access.contact});
      }
      const GridLayer& leadLayer = state.grid.layers[access.leadLayer];
      addWire(leadLayer, access.leadStart(state.grid.layers), access.contact, leadLayer.halfWidth,
              wiring);
      addWire(layer, access.contact, access.bend(), layer.halfWidth, wiring);
      addWire(layer, access.bend(), access.cell, layer.halfWidth, wiring);
    } else if (isWire(tree, i)) {
      addEdge(state, net, node.layer, centreLine(tree, i), wiring);
    } else if (node.parent != kNoIndex) {
      const int lower = std::min(node.layer, tree[node.parent].layer);
      wiring.vias.push_back({viaAt(state, net, lower, node.at).via, node.at});
    }
  }
  return wiring;
}

/// Two strands may enter the pin that they share through the same via.
void dropRepeatedVias(std::vector<PlacedVia>& vias) {
  const auto key = [](const PlacedVia& via) { return std::tuple(via.via, via.at.x, via.at.y); };
  std::ranges::sort(vias, {}, key);
  const auto isSame = [&key](const PlacedVia& a, const PlacedVia& b) { return key(a) == key(b); };
  vias.erase(std::unique(vias.begin(), vias.end(), isSame), vias.end());
}

void append(const Wiring& more, Wiring& wiring) {
  wiring.wires.insert(wiring.wires.end(), more.wires.begin(), more.wires.end());
  wiring.vias.insert(wiring.vias.end(), more.vias.begin(), more.vias.end());
  wiring.patches.insert(wiring.patches.end(), more.patches.begin(), more.patches.end());
}

}  // namespace

Routing wiringOf(const Problem& problem, const Forest& forest) {
  const State state = hostView(problem);
  Routing routing(forest.nets.size());
  shareOut(routing.count(), kNetsPerChunk, [&](int, int32_t n) {
    const NetState& net = forest.nets[n];
    routing[NetId{n}] = wiringOf(state, net, forest.nodes.data() + net.firstNode);
  });
  const size_t designNets = problem.firstStyle.size();
  for (size_t n = designNets; n < routing.size(); ++n) {
    append(routing.at(n), routing[forest.nets[n].owner]);
  }
  routing.resize(designNets);
  shareOut(routing.count(), kNetsPerChunk, [&](int, int32_t n) {
    mergeWires(routing[NetId{n}].wires);
    dropRepeatedVias(routing[NetId{n}].vias);
  });
  return routing;
}

}  // namespace mikami
