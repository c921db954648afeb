#pragma once

#include <variant>

#include "router/negotiate/access_index.hpp"
#include "router/negotiate/committer.hpp"
#include "router/negotiate/conflicts.hpp"
#include "router/negotiate/connect.hpp"
#include "router/negotiate/planner.hpp"
#include "router/negotiate/pressure.hpp"
#include "router/negotiate/splicer.hpp"

// The parallel steps of negotiation. A back end calls each on every item of a count, in any
// order. `kTeamwork` tells whether an item has enough work for the lanes of a warp.

namespace mikami::step {

/// By access point, twice.
struct IndexAccess {
  static constexpr bool kTeamwork = false;
  bool isCounted;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    isCounted ? listAccess(state, i) : countAccess(state, i);
  }
};

/// By place in the net order: starts the net as a tree of its first terminal alone.
struct Plant {
  static constexpr bool kTeamwork = false;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const int32_t first = state.net(state.netOrder[i]).terminals.first;
    *state.treeOf(state.netOrder[i]) = {.at = state.terminals[first].box.centre(),
                                        .terminal = first};
  }
};

/// By net, twice: copies the trees end to end. A scan in between turns their sizes into offsets.
struct Pack {
  static constexpr bool kTeamwork = false;
  const uint64_t* knownSignatures;  ///< If given, trees that still have theirs are left empty.
  int32_t* offsets;
  NetState* nets = nullptr;
  Node* nodes = nullptr;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const NetState& net = state.nets[i];
    const bool isKnown = knownSignatures != nullptr && knownSignatures[i] == net.signature;
    const int count = isKnown ? 0 : net.nodeCount;
    if (nets == nullptr) {
      offsets[i] = count;
      return;
    }
    nets[i] = net;
    nets[i].firstNode = offsets[i];
    nets[i].nodeCount = count;
    for (int k = 0; k < count; ++k) nodes[offsets[i] + k] = state.nodes[net.firstNode + k];
  }
};

/// By obstacle.
struct Block {
  static constexpr bool kTeamwork = true;
  const Obstacle* obstacles;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    block(team, state, obstacles[i]);
  }
};

/// By obstacle that nets under a non-default rule must know of.
struct ListFixed {
  static constexpr bool kTeamwork = true;
  const NetFigure* figures;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    list(team, state, figures[i]);
  }
};

/// By figure of a wire that a net has already.
struct Keep {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    press(team, state, state.kept[i], true);
    list(team, state, state.kept[i]);
  }
};

/// By complaint of the exact checker.
struct Complain {
  static constexpr bool kTeamwork = false;
  const Complaint* complaints;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    passOn(state, complaints[i]);
  }
};

/// By place in the net order: flags the nets that search in this round.
struct Choose {
  static constexpr bool kTeamwork = false;
  /// Nets start a sweep over this many rounds, so that few neighbours move at once.
  static constexpr uint64_t kPolishStartRounds = 32;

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
      goes = hashOf(indexOf(id), round.sweep) % kPolishStartRounds <=
             static_cast<uint64_t>(round.numberInPhase);
    }
    if (round.phase != Phase::kRepair) net.nomination = kNoNomination;
    if (waits) Atomic::add(state.counters->waitingNets, 1);
    state.wantsTask[i] = waits && goes ? 1 : 0;
  }
};

/// By task: the room for its draft, which a scan turns into offsets.
struct SizeDraft {
  static constexpr bool kTeamwork = false;
  /// Nearly every path has fewer corners; one that has more is tried again with twice the room.
  static constexpr int kPathCorners = 64;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const NetState& net = state.net(state.netOrder[state.chosen[i]]);
    state.draftOffsets[i] = net.nodeCount + 2 * kSpareNodes + (kPathCorners << net.failures);
  }
};

/// By task.
struct Plan {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Task& task = state.tasks[i];
    if (team.leads()) {
      task = {};
      task.net = state.netOrder[state.chosen[i]];
      task.nodes = state.drafts + state.draftOffsets[i];
      task.nodeCount = state.net(task.net).nodeCount;
      task.nodeCapacity = state.draftOffsets[i + 1] - state.draftOffsets[i];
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
  static constexpr bool kTeamwork = false;

  MIKAMI_HD void operator()(const SerialTeam& /*team*/, const State& state, int i) const {
    const Task& task = state.tasks[i];
    if (task.focusNode == kNoIndex) return;
    Atomic::update(historyWord(state, state.treeOf(task.net), task.focusNode, task.focus),
                   [&task](Cell seen) { return cell::withMoreHistory(seen, task.focusIsFlaw); });
  }
};

/// By task.
struct Splice {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Splicer(team, state, state.tasks[i]).run();
  }
};

/// By task.
struct Claim {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Committer(team, state, i).claim();
  }
};

/// By task.
struct Commit {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    Committer(team, state, i).commit();
  }
};

/// By figure that goes.
struct Remove {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    press(team, state, state.removed[i], false);
    unlist(team, state, state.removed[i]);
  }
};

/// By figure that comes.
struct Add {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    const NetFigure& item = state.suspects[state.round.oldSuspects + i];
    press(team, state, item, true);
    list(team, state, item);
  }
};

/// By suspect: keeps those that are in conflict.
struct Examine {
  static constexpr bool kTeamwork = true;

  template <class Team>
  MIKAMI_HD void operator()(const Team& team, const State& state, int i) const {
    if (findConflicts(team, state, state.suspects[i]) && team.leads()) {
      state.conflicting[Atomic::add(state.counters->conflicts, 1)] = state.suspects[i];
    }
  }
};

}  // namespace mikami::step

namespace mikami {

using Step = std::variant<step::Block, step::Complain, step::Choose, step::SizeDraft, step::Plan,
                          step::RaiseHistory, step::Claim, step::Commit, step::Remove, step::Add,
                          step::Examine, step::ListFixed, step::Keep, step::IndexAccess,
                          step::Plant, step::Pack, step::Splice>;

}  // namespace mikami
