#include "router/order/net_ranking.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <optional>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

Box boxOf(const Connection& connection, const PinAccess& access) {
  return boxOf(access.terminals[connection.from].box.centre(),
               access.terminals[connection.to].box.centre());
}

/// The wire that is expected in each tile, if a connection's spreads evenly over its box.
class ExpectedWire {
 public:
  ExpectedWire(const IdVector<NetId, NetConnections>& nets, const PinAccess& access) {
    constexpr int64_t kMostTiles = 64 * 64;  // Shows the crowded regions, and is quick to sum.
    Box all = emptyBox();
    for (const Terminal& terminal : access.terminals) all = hull(all, terminal.box);
    tiling_ = Tiling::of(all, 1, kMostTiles);
    wire_.resize(tiling_.count());
    for (const NetConnections& net : nets) {
      for (const Connection& connection : net.connections) {
        const Box box = boxOf(connection, access);
        const Tiling::Span span = tiling_.span(box);
        const int64_t share = (int64_t{box.dx()} + box.dy()) * kParts / span.count();
        for (int k = 0; k < span.count(); ++k) wire_[span.tile(k)] += share;
      }
    }
  }

  [[nodiscard]] int64_t meanUnder(const Box& box) const {
    const Tiling::Span span = tiling_.span(box);
    int64_t sum = 0;
    for (int k = 0; k < span.count(); ++k) sum += wire_[span.tile(k)];
    return sum / span.count();
  }

 private:
  static constexpr int64_t kParts = 64;  // Of a unit, so that a thin share is not rounded away.

  Tiling tiling_;
  std::vector<int64_t> wire_;
};

}  // namespace

std::vector<NetId> rankNets(const IdVector<NetId, NetConnections>& nets, const PinAccess& access,
                            NetRanking ranking) {
  std::vector<NetId> order;
  for (int32_t n = 0; n < nets.count(); ++n) {
    if (!nets[NetId{n}].connections.empty()) order.push_back(NetId{n});
  }
  if (ranking == NetRanking::kInput || order.empty()) return order;
  std::optional<ExpectedWire> expected;
  if (ranking == NetRanking::kCongested) expected.emplace(nets, access);
  std::vector<std::pair<int64_t, NetId>> ranked(order.size());
  constexpr int kNetsPerChunk = 2048;  // About a tenth of a millisecond of work.
  shareOut(std::ssize(order), kNetsPerChunk, [&](int, int32_t i) {
    const NetId id = order[i];
    int64_t key = 0;
    for (const Connection& connection : nets[id].connections) {
      const Box box = boxOf(connection, access);
      key += expected ? expected->meanUnder(box) : int64_t{box.dx()} + box.dy();
    }
    key /= std::ssize(nets[id].connections) * (ranking == NetRanking::kShortest ? 1 : -1);
    ranked[i] = {key, id};
  });
  // By key and then by net, in a form that has no branch.
  boost::sort::pdqsort_branchless(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
    return a.first - (a.second < b.second ? 1 : 0) < b.first;
  });
  std::ranges::transform(ranked, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

}  // namespace mikami
