#pragma once

#include "router/negotiate/draft.hpp"

namespace mikami {

/// Settles the race between the nets of one round, and stores the drafts of those that win. Each
/// changed net claims its new cells with its ticket; one that loses any keeps its old route.
template <class Team>
class Committer {
 public:
  MIKAMI_HD Committer(const Team& team, const State& state, int number)
      : team_(team),
        state_(state),
        task_(state.tasks[number]),
        net_(state.net(task_.net)),
        draft_(task_),
        // Tickets rise from round to round, so old claims need no clearing. Early nets win.
        ticket_(state.round.firstTicket + state.round.taskCount - number) {}

  MIKAMI_HD void claim() const {
    if (task_.outcome != Outcome::kChanged) return;
    forEachNewCell([&](uint32_t& holder) { Atomic::max(holder, ticket_); });
  }

  MIKAMI_HD void commit() const {
    if (task_.outcome == Outcome::kChanged) {
      bool lost = false;
      forEachNewCell([&](const uint32_t& holder) { lost = lost || holder != ticket_; });
      if (team_.any(lost)) return;
      reportChanges();
      store();
    }
    if (team_.leads()) advance();
  }

 private:
  /// A waypoint is only advice: one that this many windows fail to reach is skipped.
  static constexpr int kWaypointTries = 2;
  /// By then the margin exceeds any die, and a path may have a million corners.
  static constexpr int kMostFailures = 14;

  template <class Visit>
  MIKAMI_HD void forEachNewCell(Visit visit) const {
    forEachInSlices(
        team_, draft_.size(), [&](int i) { return draft_.isNew(i) && draft_[i].isCell(); },
        [&](const auto& slice, int i) {
          const GridLayer& layer = state_.grid.layers[draft_[i].layer];
          const Box line = centreLine(draft_.nodes(), i);
          if (!touches(line, task_.box)) return;
          forEachCellIn(slice, layer, overlap(line, task_.box), [&](int column, int row) {
            visit(state_.tickets[layer.cellIndex(column, row)]);
          });
        });
  }

  /// Lists the figures that go and those that come, for later steps to stamp.
  MIKAMI_HD void reportChanges() const {
    Counters& counters = *state_.counters;
    if (team_.leads()) {
      const auto reserve = [](int32_t& used, IndexRange& range) {
        range.first = range.stop = Atomic::add(used, range.size());
      };
      reserve(counters.removed, task_.going);
      reserve(counters.added, task_.coming);
    }
    team_.sync();
    NetFigure* added = state_.suspects + state_.round.oldSuspects;
    int entries = 0;
    for (const int i : share(team_, draft_.size())) {
      if (draft_.replaces(net_, i)) {
        forEachFigure(state_, net_, state_.treeOf(task_.net), i,
                      [&](const Figure& figure, uint32_t role) {
                        state_.going[Team::Shared::add(task_.going.stop, 1)] = {
                            {figure, net_.owner, task_.net, role}};
                      });
      }
      if (!draft_.isNew(i)) continue;
      forEachFigure(state_, net_, draft_.nodes(), i, [&](const Figure& figure, uint32_t role) {
        const NetFigure item{figure, net_.owner, task_.net, role, state_.round.number};
        added[Team::Shared::add(task_.coming.stop, 1)] = item;
        entries += state_.tiling.span(item.listedBox()).count();
      });
    }
    if (entries > 0) Atomic::add(counters.newEntries, entries);
    team_.sync();
    for (const int k : share(team_, task_.coming.first, task_.coming.stop)) {
      state_.cameBack[k] = takesOver(added[k]) ? 1 : 0;
    }
  }

  /// Pairs a figure that comes with its like among those that go. A new path mostly keeps a part of
  /// the old one, and stamping is far dearer than this.
  [[nodiscard]] MIKAMI_HD bool takesOver(const NetFigure& item) const {
    const IndexRange going = task_.going;
    for (int k = going.first; k < going.stop; ++k) {
      GoingFigure& old = state_.going[k];
      if (old.item.role != item.role || old.item.figure != item.figure) continue;
      old.comesBack = 1;
      return true;
    }
    return false;
  }

  MIKAMI_HD void store() const {
    // `piece` has served the patches, and now holds each node's place in the stored tree.
    int count = 0;
    for (int first = 0; first < draft_.size(); first += team_.size()) {
      const int i = first + team_.lane();
      const bool stays = i < draft_.size() && !draft_[i].isRemoved;
      const int before = count;
      const int place = before + team_.rank(stays, count);
      if (stays) draft_[i].piece = place;
    }
    team_.sync();
    if (team_.leads()) {
      if (count > net_.nodeCapacity) {
        net_.nodeCapacity = 2 * count;
        net_.firstNode = Atomic::add(state_.counters->nodesUsed, net_.nodeCapacity);
      }
      net_.nodeCount = count;
      net_.signature += task_.signatureChange;
      net_.tip = task_.tip == kNoIndex ? kNoIndex : draft_[task_.tip].piece;
      Atomic::add(state_.counters->commits, 1);
    }
    team_.sync();
    Node* tree = state_.treeOf(task_.net);
    for (const int i : share(team_, draft_.size())) {
      if (draft_[i].isRemoved) continue;
      Node node = draft_[i];
      if (node.parent != kNoIndex) node.parent = draft_[node.parent].piece;
      tree[draft_[i].piece] = node;
    }
  }

  /// Moves the net on to its next goal or sweep, or has it try again in a larger window.
  MIKAMI_HD void advance() const {
    const Phase phase = state_.round.phase;
    bool triesAgain = task_.outcome == Outcome::kNoPath && net_.failures < kMostFailures;
    if (phase == Phase::kGrow) {
      const bool isWaypoint = state_.goals[net_.goals.first].terminal == kNoIndex;
      const bool triedAll =
          task_.isWalledIn || (task_.best == kNoArrival && task_.box == state_.gridExtent);
      triesAgain = triesAgain && !triedAll && (!isWaypoint || net_.failures + 1 < kWaypointTries);
      if (task_.isWalledIn && searchesFromRoot(state_, net_)) {
        // The net starts anew from this goal, and the first terminal stays open.
        const Goal& goal = state_.goals[net_.goals.first];
        *state_.treeOf(task_.net) = {.at = goal.box.centre(), .terminal = goal.terminal};
      }
      if (!triesAgain) ++net_.goals.first;
    }
    if (phase == Phase::kPolish) {
      triesAgain = false;
      if (task_.outcome == Outcome::kIdle && task_.cells == 0) ++net_.sweeps;
    }
    net_.failures = triesAgain ? net_.failures + 1 : 0;
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  NetState& net_;
  Draft draft_;
  uint32_t ticket_;
};

}  // namespace mikami
