#include "router/order/net_splitter.hpp"

#include <algorithm>
#include <utility>

#include "router/order/spanning_tree.hpp"

namespace mikami {
namespace {

/// Nets start over about as many rounds as this, so one of this size ends with the rest.
constexpr int kMostTerminals = 72;
/// A subtree is cut off once it has this many terminals.
constexpr size_t kStrandTerminals = 32;

/// Cuts the spanning tree into subtrees, from the leaves up. Each starts with the terminal that it
/// hangs from.
std::vector<std::vector<int32_t>> strandsOf(const PinAccess& access, IndexRange terminals) {
  std::vector<TreeEdge> tree = spanningTree(centresOf(access, terminals));
  std::ranges::reverse(tree);
  std::vector<std::vector<int32_t>> below(terminals.size());
  for (int32_t i = 0; i < terminals.size(); ++i) below[i] = {terminals.first + i};
  std::vector<std::vector<int32_t>> strands;
  for (const TreeEdge edge : tree) {
    std::vector<int32_t>& own = below[edge.to];
    if (own.size() >= kStrandTerminals) strands.push_back(std::exchange(own, {own.front()}));
    below[edge.from].insert(below[edge.from].end(), own.begin(), own.end());
  }
  if (below.front().size() > 1) strands.push_back(std::move(below.front()));
  return strands;
}

void appendNet(const std::vector<int32_t>& terminals, PinAccess& access) {
  const auto first = static_cast<int>(access.terminals.size());
  for (const int32_t original : terminals) {
    Terminal terminal = access.terminals[original];
    const int32_t from =
        std::exchange(terminal.firstAccess, static_cast<int32_t>(access.points.size()));
    for (int32_t k = 0; k < terminal.accessCount; ++k)
      access.points.push_back(access.points[from + k]);
    access.terminals.push_back(terminal);
  }
  access.terminalsOf.add({first, static_cast<int>(access.terminals.size())});
}

}  // namespace

std::vector<Point> centresOf(const PinAccess& access, IndexRange terminals) {
  std::vector<Point> centres;
  centres.reserve(terminals.size());
  for (int t = terminals.first; t < terminals.stop; ++t)
    centres.push_back(access.terminals[t].box.centre());
  return centres;
}

IdVector<NetId, NetId> splitLargeNets(PinAccess& access) {
  const int32_t designNets = access.terminalsOf.count();
  IdVector<NetId, NetId> owners;
  for (int32_t n = 0; n < designNets; ++n) owners.add(NetId{n});
  for (int32_t n = 0; n < designNets; ++n) {
    if (access.terminalsOf[NetId{n}].size() <= kMostTerminals) continue;
    for (const auto& strand : strandsOf(access, std::exchange(access.terminalsOf[NetId{n}], {}))) {
      appendNet(strand, access);
      owners.add(NetId{n});
    }
  }
  return owners;
}

}  // namespace mikami
