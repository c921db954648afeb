#include "router/order/net_order.hpp"

#include <algorithm>

#include "router/order/coarse_router.hpp"
#include "router/order/net_ranking.hpp"
#include "router/order/net_splitter.hpp"
#include "router/order/spanning_tree.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 256;
/// Nets start over this many rounds, so that most see the others' wires. With more, the result
/// hardly gains and a GPU has too little to do in each.
constexpr int64_t kStartRounds = 64;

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

NetPlan appendPlan(const NetConnections& net, const PinAccess& access, NetOrder& order) {
  NetPlan plan;
  plan.goals.first = static_cast<int>(order.goals.size());
  for (const Connection& connection : net.connections) {
    order.goals.insert(order.goals.end(), connection.waypoints.begin(), connection.waypoints.end());
    order.goals.push_back({access.terminals[connection.to].box, connection.to});
  }
  plan.goals.stop = static_cast<int>(order.goals.size());
  plan.guides.first = static_cast<int>(order.guides.size());
  order.guides.insert(order.guides.end(), net.guides.begin(), net.guides.end());
  plan.guides.stop = static_cast<int>(order.guides.size());
  return plan;
}

}  // namespace

NetOrder orderNets(const Design& design, const GridPlan& grid, PinAccess& access,
                   std::span<const Obstacle> obstacles, const Strategy& strategy) {
  const IdVector<NetId, NetId> owners = splitLargeNets(access);
  IdVector<NetId, NetConnections> nets(owners.size());
  shareOut(nets.count(), kNetsPerChunk, [&](int, int32_t n) {
    const NetId id{n};
    nets[id] = connectionsOf(design.nets[owners[id]], access.terminalsOf[id], grid, access);
  });
  NetOrder order;
  order.nets = rankNets(nets, access, strategy.order);
  if (strategy.boundary == Boundary::kCorridor) {
    addWaypoints(grid, access, obstacles, order.nets, nets);
  }
  order.plans.resize(nets.size());
  int64_t rank = 0;
  for (const NetId id : order.nets) {
    NetPlan& plan = order.plans[id];
    plan = appendPlan(nets[id], access, order);
    plan.owner = owners[id];
    // A net of many goals starts early, so that it does not keep the others waiting at the end.
    const int64_t middle = rank++ * kStartRounds / std::ssize(order.nets);
    plan.startRound = static_cast<int32_t>(std::max<int64_t>(0, middle - plan.goals.size() / 2));
  }
  return order;
}

}  // namespace mikami
