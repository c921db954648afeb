#include "router/order/net_order.hpp"

#include <algorithm>
#include <optional>

#include "router/order/coarse_router.hpp"
#include "router/order/net_ranking.hpp"
#include "router/order/net_splitter.hpp"
#include "router/order/spanning_tree.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 256;
/// Nets start over up to this many rounds, so that most see the others' wires. With more, the
/// result hardly gains and a GPU has too little to do in each.
constexpr int64_t kMostStartRounds = 64;
/// A small design takes fewer, down to those that its largest nets need anyway.
constexpr int64_t kLeastStartRounds = 32;
constexpr int64_t kNetsPerStartRound = 128;

NetConnections connectionsOf(const Net& net, IndexRange terminals, const GridPlan& grid,
                             const PinAccess& access) {
  NetConnections result;
  for (const TreeEdge edge : spanningTree(centresOf(access, terminals))) {
    result.connections.push_back({terminals.first + edge.from, terminals.first + edge.to, {}});
  }
  if (result.connections.empty()) return result;
  for (const LayerBox& guide : net.guides) {
    const int layer = grid.find(guide.layer);
    if (layer >= 0) result.guides.push_back({guide.box, layer});
  }
  return result;
}

size_t goalCountOf(const NetConnections& net) {
  size_t count = net.connections.size();
  for (const Connection& connection : net.connections) count += connection.waypoints.size();
  return count;
}

/// Lays the goals and the guides of all nets end to end, and notes where those of each lie.
void listGoalsAndGuides(IdVector<NetId, NetConnections> nets, const PinAccess& access,
                        NetOrder& order) {
  const auto goals =
      runStarts(nets.count(), [&](int32_t n) { return goalCountOf(nets[NetId{n}]); });
  const auto guides =
      runStarts(nets.count(), [&](int32_t n) { return nets[NetId{n}].guides.size(); });
  resizeLarge(order.plans, nets.size());
  order.goals = concatenate<std::vector<Goal>>(goals, [&](int32_t n, Goal* next) {
    order.plans[NetId{n}].goals = {static_cast<int>(goals[n]), static_cast<int>(goals[n + 1])};
    for (const Connection& connection : nets[NetId{n}].connections) {
      next = std::ranges::copy(connection.waypoints, next).out;
      *next++ = {access.terminals[connection.to].box, connection.to};
    }
  });
  order.guides = concatenate<std::vector<GuideBox>>(guides, [&](int32_t n, GuideBox* first) {
    order.plans[NetId{n}].guides = {static_cast<int>(guides[n]), static_cast<int>(guides[n + 1])};
    std::ranges::copy(nets[NetId{n}].guides, first);
    nets[NetId{n}] = {};  // One thread would take long to free them all.
  });
}

}  // namespace

NetOrder orderNets(const Design& design, const GridPlan& grid, PinAccess& access,
                   std::span<const Obstacle> obstacles, const Strategy& strategy) {
  IdVector<NetId, NetId> owners;
  IdVector<NetId, NetConnections> nets;
  NetOrder order;
  std::optional<CoarseGrid> coarse;
  const int64_t terminalCount = std::ssize(access.terminals);
  sideBySide(
      [&] {
        owners = splitLargeNets(access);
        resizeLarge(nets, owners.size());
        shareOut(nets.count(), kNetsPerChunk, [&](int, int32_t n) {
          const NetId id{n};
          nets[id] = connectionsOf(design.nets[owners[id]], access.terminalsOf[id], grid, access);
        });
        order.nets = rankNets(nets, access, strategy.order);
      },
      [&] {
        if (strategy.boundary == Boundary::kCorridor)
          coarse.emplace(grid, obstacles, terminalCount);
      });
  if (coarse) addWaypoints(grid, *coarse, access, order.nets, nets);
  listGoalsAndGuides(std::move(nets), access, order);
  const int64_t startRounds =
      std::clamp(std::ssize(order.nets) / kNetsPerStartRound, kLeastStartRounds, kMostStartRounds);
  int64_t rank = 0;
  for (const NetId id : order.nets) {
    NetPlan& plan = order.plans[id];
    plan.owner = owners[id];
    // A net of many goals starts early, so that it does not keep the others waiting at the end.
    const int64_t middle = rank++ * startRounds / std::ssize(order.nets);
    plan.startRound = static_cast<int32_t>(std::max<int64_t>(0, middle - plan.goals.size() / 2));
  }
  return order;
}

}  // namespace mikami
