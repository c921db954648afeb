#include "router/eco/repair/put_back.hpp"

#include <set>

#include "router/eco/wires/wire_edits.hpp"

namespace mikami {
namespace {

std::map<NetId, size_t> weightByNet(const Verdict& verdict) {
  std::map<NetId, size_t> weights;
  for (const Violation& violation : verdict.violations) {
    for (const int32_t owner : std::set{violation.first.owner, violation.second.owner}) {
      weights[NetId{owner}] += weightOf(violation);
    }
  }
  return weights;
}

/// The nets that break a rule against the wires of one of `others`.
std::set<NetId> netsAtOddsWith(const std::set<NetId>& others,
                               std::span<const Violation> violations) {
  std::set<NetId> nets;
  for (const Violation& violation : violations) {
    const auto note = [&](const Shape& own, const Shape& other) {
      if (other.kind == ShapeKind::kRouted && others.contains(NetId{other.owner})) {
        nets.insert(NetId{own.owner});
      }
    };
    note(violation.first, violation.second);
    note(violation.second, violation.first);
  }
  return nets;
}

/// Old wires fit each other, so all go back at once, less those that meet wires that stay new.
void restoreWhereThereIsRoom(const Workbench& bench, Wirings old, std::set<NetId> staysNew) {
  if (old.empty()) return;
  const Workbench::State moved = bench.save();
  while (!old.empty()) {
    bench.setAndCheck(old);
    const std::set<NetId> lackRoom = netsAtOddsWith(staysNew, bench.findings.fresh());
    const auto lacksRoom = [&lackRoom](const auto& entry) {
      return lackRoom.contains(entry.first);
    };
    const bool allFit = std::ranges::none_of(old, lacksRoom);
    if (allFit && bench.weight() <= moved.weight) return;
    bench.restore(moved);
    if (allFit) return;
    for (const auto& entry : old) {
      if (lacksRoom(entry)) staysNew.insert(entry.first);
    }
    std::erase_if(old, lacksRoom);
  }
}

}  // namespace

void putBack(const Workbench& bench, const TakenNets& taken, const Verdict& before) {
  const Design& design = bench.layout.design();
  std::map<NetId, size_t> was = weightByNet(before);
  std::map<NetId, size_t> now = weightByNet(bench.findings.verdict());
  Wirings old;
  std::set<NetId> staysNew;
  for (const auto& [net, state] : taken) {
    const Wiring& wiring = design.nets[net].wiring;
    if (wiring == state.before) continue;
    if (sizeOf(wiring).length == sizeOf(state.before).length &&
        placesThatDiffer(design.tech, state.before, wiring).empty()) {
      // With the metal that it had, a net also keeps the way that was written.
      bench.layout.setWiring(net, state.before);
    } else if (was[net] <= now[net] && (now[net] > 0 || state.reason == ChangeReason::kInTheWay)) {
      old.emplace_back(net, state.before);
    } else {
      staysNew.insert(net);
    }
  }
  restoreWhereThereIsRoom(bench, std::move(old), std::move(staysNew));
}

}  // namespace mikami
