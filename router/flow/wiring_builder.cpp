#include "router/flow/wiring_builder.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "router/negotiate/tree.hpp"
#include "router/parallel/large_pages.hpp"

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

void addTree(const State& state, const NetState& net, const Node* tree, Wiring& wiring) {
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
}

/// Two strands may enter the pin that they share through the same via.
void dropRepeatedVias(std::vector<PlacedVia>& vias) {
  const auto key = [](const PlacedVia& via) { return std::tuple(via.via, via.at.x, via.at.y); };
  std::ranges::sort(vias, {}, key);
  const auto isSame = [&key](const PlacedVia& a, const PlacedVia& b) { return key(a) == key(b); };
  vias.erase(std::unique(vias.begin(), vias.end(), isSame), vias.end());
}

/// Of a net of the design. Its strands, if it has any, follow all those nets in their order.
Wiring wiringOf(const Problem& problem, const State& state, const Forest& forest, NetId id) {
  Wiring wiring;
  const auto add = [&](const NetState& net) {
    addTree(state, net, forest.nodes.data() + net.firstNode, wiring);
  };
  // Room for the usual tree saves growing each list several times.
  const NetState& own = forest.nets[indexOf(id)];
  wiring.wires.reserve(own.nodeCount * 2 / 3);
  wiring.vias.reserve(own.nodeCount / 2);
  add(own);
  auto strand =
      std::lower_bound(forest.nets.begin() + problem.firstStyle.count(), forest.nets.end(), id,
                       [](const NetState& net, NetId owner) { return net.owner < owner; });
  for (; strand != forest.nets.end() && strand->owner == id; ++strand) add(*strand);
  mergeWires(wiring.wires);
  dropRepeatedVias(wiring.vias);
  return wiring;
}

}  // namespace

Routing wiringOf(const Problem& problem, const Forest& forest) {
  const State state = hostView(problem);
  Routing routing;
  resizeLarge(routing, problem.firstStyle.size());
  shareOut(routing.count(), kNetsPerChunk,
           [&](int, int32_t n) { routing[NetId{n}] = wiringOf(problem, state, forest, NetId{n}); });
  return routing;
}

std::vector<OldWiring> rewire(const Problem& problem, const Forest& forest,
                              std::span<const NetId> trees, Routing& routing) {
  std::set<NetId> changed;
  for (const NetId tree : trees) changed.insert(forest.nets[indexOf(tree)].owner);
  std::vector<OldWiring> before;
  before.reserve(changed.size());
  for (const NetId net : changed) before.push_back({net, {}});
  const State state = hostView(problem);
  shareOut(std::ssize(before), 1, [&](int, int32_t i) {
    const NetId net = before[i].net;
    before[i].wiring = std::exchange(routing[net], wiringOf(problem, state, forest, net));
  });
  return before;
}

}  // namespace mikami
