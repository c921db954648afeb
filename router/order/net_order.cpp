#include "router/order/net_order.hpp"

#include <algorithm>

#include "router/tune.hpp"

namespace mikami {
namespace {

struct Connection {
  int32_t from = 0;
  int32_t to = 0;
};

std::vector<Connection> spanningTree(const PinAccess& access, IndexRange terminals) {
  struct Open {
    Connection link;
    Coord distance;
  };
  std::vector<Open> open;
  for (int t = terminals.first + 1; t < terminals.stop; ++t) open.push_back({{0, t}, INT32_MAX});
  std::vector<Connection> tree;
  for (int last = terminals.first; !open.empty(); last = tree.back().to) {
    for (Open& o : open) {
      const Coord distance =
          manhattan(access.terminals[last].box.centre(), access.terminals[o.link.to].box.centre());
      if (distance < o.distance) o = {{last, o.link.to}, distance};
    }
    const auto nearest = std::ranges::min_element(open, {}, &Open::distance);
    tree.push_back(nearest->link);
    *nearest = open.back();
    open.pop_back();
  }
  return tree;
}

}  // namespace

NetOrder orderNets(const Design& design, const GridPlan& grid, const PinAccess& access,
                   std::span<const Obstacle> obstacles) {
  NetOrder order;
  order.plans.resize(design.nets.size());
  IdVector<NetId, int64_t> length(design.nets.size());
  for (int32_t n = 0; n < design.nets.count(); ++n) {
    const NetId id{n};
    if (access.terminalsOf[id].size() < 2) continue;
    order.nets.push_back(id);
    NetPlan& plan = order.plans[id];
    plan.goals.first = order.goals.size();
    for (const Connection c : spanningTree(access, access.terminalsOf[id])) {
      order.goals.push_back({access.terminals[c.to].box, c.to});
      length[id] += manhattan(access.terminals[c.to].box.centre(), access.terminals[c.from].box.centre());
    }
    plan.goals.stop = order.goals.size();
    length[id] /= plan.goals.size();
    plan.guides.first = order.guides.size();
    for (const LayerBox& guide : design.nets[id].guides) {
      const int layer = grid.find(guide.layer);
      if (layer >= 0) order.guides.push_back({guide.box, layer});
    }
    plan.guides.stop = order.guides.size();
  }
  std::ranges::stable_sort(order.nets, {}, [&](NetId id) { return length[id]; });
  const int rounds = tune("START", 64);
  for (size_t i = 0; i < order.nets.size(); ++i) {
    NetPlan& plan = order.plans[order.nets[i]];
    plan.startRound = std::max<int>(0, i * rounds / order.nets.size() - plan.goals.size() / 2);
  }
  return order;
}

}  // namespace mikami
