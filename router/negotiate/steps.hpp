#pragma once

#include <variant>

#include "router/negotiate/access_index.hpp"
#include "router/negotiate/committer.hpp"
#include "router/negotiate/conflicts.hpp"
#include "router/negotiate/figure_changes.hpp"
#include "router/negotiate/path_taker.hpp"
#include "router/negotiate/planner.hpp"
#include "router/negotiate/pressure.hpp"
#include "router/negotiate/splicer.hpp"

// The parallel steps of negotiation. A back end calls each on every item of a count, in any
// order.

namespace mikami::step {

/// How many lanes of a GPU an item has work for. `kMany` is a warp, or more if the items are few.
/// With `kHasLongItems`, a step has the odd item, such as a long wire, with work for a whole block.
enum class Lanes : uint8_t { kOne, kFew, kWarp, kMany };

/// By access point, twice.
struct IndexAccess {
  static constexpr Lanes kLanes = Lanes::kOne;
  bool isCounted;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    isCounted ? listAccess(state, i) : countAccess(state, i);
  }
};

/// By place in the net order: starts the net as a tree of its first terminal alone.
struct Plant {
  static constexpr Lanes kLanes = Lanes::kOne;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const int32_t first = state.net(state.netOrder[i]).terminals.first;
    *state.treeOf(state.netOrder[i]) = {.at = state.terminals[first].box.centre(),
                                        .terminal = first};
  }
};

/// Trees in a back end's memory.
struct Trees {
  NetState* nets = nullptr;
  Node* nodes = nullptr;
};

/// By net: flags the trees whose signatures are not the known ones.
struct FlagChanged {
  static constexpr Lanes kLanes = Lanes::kOne;
  const NetState* nets;
  const uint64_t* knownSignatures;
  uint8_t* flags;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& /*state*/, int i) const {
    flags[i] = nets[i].signature != knownSignatures[i] ? 1 : 0;
  }
};

/// By chosen net, twice: copies the trees end to end. A scan in between turns their sizes into
/// offsets.
struct Pack {
  static constexpr Lanes kLanes = Lanes::kFew;
  Trees from;
  const int32_t* chosen;  ///< Null for all nets.
  int32_t* offsets;
  Trees to{};

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& /*state*/, int i) const {
    const NetState& net = from.nets[chosen != nullptr ? chosen[i] : i];
    if (to.nets == nullptr) {
      if (team.leads()) offsets[i] = net.nodeCount;
      return;
    }
    if (team.leads()) {
      to.nets[i] = net;
      to.nets[i].firstNode = offsets[i];
    }
    for (const int k : share(team, net.nodeCount))
      to.nodes[offsets[i] + k] = from.nodes[net.firstNode + k];
  }
};

/// By obstacle.
struct Block {
  static constexpr Lanes kLanes = Lanes::kWarp;
  const Obstacle* obstacles;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    block(team, state, obstacles[i]);
  }
};

/// By obstacle that nets under a non-default rule must know of.
struct ListFixed {
  static constexpr Lanes kLanes = Lanes::kWarp;
  const NetFigure* figures;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    list(team, state, figures[i]);
  }
};

/// By figure of a wire that a net has already.
struct Keep {
  static constexpr Lanes kLanes = Lanes::kWarp;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    press(team, state, state.kept[i], true);
    list(team, state, state.kept[i]);
  }
};

/// By complaint of the exact checker.
struct Complain {
  static constexpr Lanes kLanes = Lanes::kOne;
  const Complaint* complaints;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    passOn(state, complaints[i]);
  }
};

MIKAMI_HD inline int32_t roomForDraft(const NetState& net) {
  // Nearly every path has fewer corners; one that has more is tried again with twice the room.
  constexpr int kPathCorners = 64;
  return net.nodeCount + 2 * kSpareNodes + (kPathCorners << net.failures);
}

/// By place in the net order: flags the nets that search in this round.
struct Choose {
  static constexpr Lanes kLanes = Lanes::kOne;
  /// Nets start a sweep over this many rounds, so that few neighbours move at once. Those of many
  /// terminals take longest, and start first.
  static constexpr int kPolishStartRounds = 24;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const Round& round = state.round;
    const NetId id = state.netOrder[i];
    NetState& net = state.net(id);
    bool waits = net.nomination != kNoNomination;
    bool goes = true;
    if (round.phase == Phase::kGrow) {
      waits = net.goals.size() > 0;
      goes = net.startRound <= round.numberInPhase;
    } else if (round.phase == Phase::kPolish) {
      waits = net.sweeps < round.sweep;
      const uint64_t startRounds = std::max(1, kPolishStartRounds - net.terminals.size());
      goes = hashOf(indexOf(id), round.sweep) % startRounds <=
             static_cast<uint64_t>(round.numberInPhase);
    }
    if (round.phase != Phase::kRepair && net.nomination != kNoNomination)
      net.nomination = kNoNomination;
    if (waits && goes) Atomic::add(state.counters->draftNodes, roomForDraft(net));
    if (waits && !goes) Atomic::add(state.counters->laterNets, 1);
    state.wantsTask[i] = waits && goes ? 1 : 0;
  }
};

/// By task.
struct Plan {
  static constexpr Lanes kLanes = Lanes::kMany;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Task& task = state.tasks[i];
    if (team.leads()) {
      task = {};
      task.net = state.netOrder[state.chosen[i]];
      task.nodeCount = state.net(task.net).nodeCount;
      task.nodeCapacity = roomForDraft(state.net(task.net));
      task.nodes = state.drafts + Atomic::add(state.counters->draftNodesUsed, task.nodeCapacity);
    }
    team.sync();
    Planner(team, state, task).run();
    if (!team.leads()) return;
    state.net(task.net).nomination = kNoNomination;
    state.searchOrder[i] = i;
    state.searchSizes[i] = task.outcome == Outcome::kIdle ? 0 : static_cast<uint32_t>(task.words);
  }
};

/// By task: makes the place of its conflict dearer for good.
struct RaiseHistory {
  static constexpr Lanes kLanes = Lanes::kOne;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const Task& task = state.tasks[i];
    if (task.focusNode == kNoIndex) return;
    Atomic::update(historyWord(state, state.treeOf(task.net), task.focusNode, task.focus),
                   [&task](Cell seen) { return cell::withMoreHistory(seen, task.focusIsFlaw); });
  }
};

/// By task: links its path, and claims its new cells.
struct Splice {
  static constexpr Lanes kLanes = Lanes::kMany;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Splicer(team, state, state.tasks[i]).run();
    team.sync();
    Committer(team, state, i).claim();
  }
};

/// By task.
struct Commit {
  static constexpr Lanes kLanes = Lanes::kWarp;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Committer(team, state, i).commit();
  }
};

/// Most figures lie in a few tiles, whose lists keep one lane waiting for as long as a warp takes
/// to stamp the figure. So the first items of a step each list a bundle of those, one on each lane.
/// The others are the figures, which `Change` tells to be going or coming.
template <class Change>
struct Restamp {
  static constexpr Lanes kLanes = Lanes::kWarp;
  static constexpr bool kHasLongItems = true;
  static constexpr int kBundle = 32;
  static constexpr int kFewTiles = 4;
  int32_t figures;

  [[nodiscard]] MIKAMI_HD int bundles() const { return (figures + kBundle - 1) / kBundle; }
  [[nodiscard]] int items() const { return bundles() + figures; }

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    const auto isSmall = [&state](int k) {
      return state.tiling.span(Change::itemOf(state, k).listedBox()).count() <= kFewTiles;
    };
    if (i < bundles()) {
      for (const int k : share(team, i * kBundle, std::min((i + 1) * kBundle, figures))) {
        if (isSmall(k)) Change::relist(SerialTeam{}, state, k);
      }
      return;
    }
    const int k = i - bundles();
    if (!Change::stays(state, k)) press(team, state, Change::itemOf(state, k), Change::kAdds);
    if (!isSmall(k)) Change::relist(team, state, k);
  }
};

using Remove = Restamp<GoingFigures>;
using Add = Restamp<ComingFigures>;

/// By suspect: keeps those that are in conflict.
struct Examine {
  static constexpr Lanes kLanes = Lanes::kFew;
  static constexpr bool kHasLongItems = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    if (findConflicts(team, state, state.suspects[i]) && team.leads()) {
      state.conflicting[Atomic::add(state.counters->conflicts, 1)] = state.suspects[i];
    }
  }
};

}  // namespace mikami::step

namespace mikami {

using Step =
    std::variant<step::Block, step::Complain, step::Choose, step::Plan, step::RaiseHistory,
                 step::Commit, step::Remove, step::Add, step::Examine, step::ListFixed, step::Keep,
                 step::IndexAccess, step::Plant, step::Pack, step::Splice, step::FlagChanged>;

}  // namespace mikami
