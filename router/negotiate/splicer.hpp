#pragma once

#include "router/negotiate/patcher.hpp"
#include "router/negotiate/window_frame.hpp"

namespace mikami {

/// Links the path that a search found into the task's draft, and tidies the tree.
template <class Team>
class Splicer {
 public:
  MIKAMI_HD Splicer(const Team& team, const State& state, Task& task)
      : team_(team), state_(state), task_(task), draft_(task) {}

  MIKAMI_HD void run() const {
    if (task_.outcome != Outcome::kTraced) return;
    const int first = task_.firstCorner;
    const int last = draft_.size() - 1;
    const bool startsAtRoot = targetPart(state_, task_) == Part::kRooted;
    const Joint target = jointAt(true, last);
    const Joint source = jointAt(false, last);
    team_.sync();
    if (team_.leads()) {
      link(startsAtRoot ? target : source, startsAtRoot ? source : target,
           startsAtRoot ? first : last, startsAtRoot ? last : first);
    }
    team_.sync();
    draft_.countChildren(team_);
    if (team_.leads()) {
      for (const int end : task_.looseEnds) {
        if (end != kNoIndex) draft_.prune(end, task_.tip);
      }
    }
    team_.sync();
    draft_.straighten(team_);
    Patcher(team_, state_, task_).run();
    compare();
  }

 private:
  /// Where a path meets a part: at a cell node, or through an access point at a terminal.
  struct Joint {
    int node = kNoIndex;
    int access = kNoIndex;
  };

  [[nodiscard]] MIKAMI_HD uint8_t sweepsOfPath() const {
    const int done = state_.net(task_.net).sweeps;
    return static_cast<uint8_t>(state_.round.phase == Phase::kPolish ? done + 1 : done);
  }

  /// A waypoint is no node of the tree, and gives no joint.
  [[nodiscard]] MIKAMI_HD Joint jointAt(bool isTarget, int lastOfPath) const {
    const PathEnd& end = isTarget ? task_.atTarget : task_.atSource;
    if (end.access != kNoIndex) return {end.terminalNode, end.access};
    const int firstOfPath = task_.firstCorner;
    const Point at = draft_[isTarget ? firstOfPath : lastOfPath].at;
    const int layer = draft_[isTarget ? firstOfPath : lastOfPath].layer;
    const Part target = targetPart(state_, task_);
    const int met = bestNode(team_, task_, [&](int i) {
      const DraftNode& node = draft_[i];
      if ((firstOfPath <= i && i <= lastOfPath) || !node.isCell() || node.layer != layer ||
          (draft_.partOf(i) == target) != isTarget) {
        return kNoScore;
      }
      if (node.at == at) return 0U;
      const Box line = centreLine(draft_.nodes(), i);
      return (line.dy() > 0) == end.isOnVerticalLine && contains(line, at) ? 1U : kNoScore;
    });
    if (met == kNoIndex || draft_[met].at == at) return {met};
    const int middle = draft_.size();
    team_.sync();
    if (team_.leads()) (void)draft_.split(met, at);
    team_.sync();
    return {middle};
  }

  /// Hangs the corners from `from` to `to` on the rooted part, and the loose part on them.
  MIKAMI_HD void link(Joint rooted, Joint loose, int from, int to) const {
    const int step = from <= to ? 1 : -1;
    Joint above = rooted;
    for (int i = from; i != to + step; i += step) {
      // A cell node of either part stands in for the corner at its place.
      const bool isShared = (i == from && rooted.access == kNoIndex) ||
                            (i == to && loose.node != kNoIndex && loose.access == kNoIndex);
      draft_[i].isRemoved = isShared;
      if (isShared) continue;
      draft_.hang(i, above.node, above.access, sweepsOfPath());
      above = {i};
    }
    if (loose.node == kNoIndex) {
      task_.tip = above.node;
    } else {
      draft_.graft(loose.node, above.node, std::max(above.access, loose.access), sweepsOfPath());
    }
  }

  /// Finds out whether the draft's metal differs from the net's, and how much room it needs.
  MIKAMI_HD void compare() const {
    const NetState& net = state_.net(task_.net);
    uint64_t change = 0;
    int going = 0;
    int coming = 0;
    for (const int i : share(team_, draft_.size())) {
      if (draft_.replaces(net, i)) {
        forEachFigure(state_, net, state_.treeOf(task_.net), i,
                      [&](const Figure& figure, uint32_t) {
                        change -= hashOf(figure);
                        ++going;
                      });
      }
      if (!draft_.isNew(i)) continue;
      forEachFigure(state_, net, draft_.nodes(), i, [&](const Figure& figure, uint32_t) {
        change += hashOf(figure);
        ++coming;
      });
    }
    if (change != 0) Team::Shared::add(task_.signatureChange, change);
    if (going != 0) Team::Shared::add(task_.going.stop, going);
    if (coming != 0) Team::Shared::add(task_.coming.stop, coming);
    team_.sync();
    if (!team_.leads()) return;
    if (state_.round.phase != Phase::kGrow && task_.signatureChange == 0) {
      task_.outcome = Outcome::kUnchanged;
      return;
    }
    task_.outcome = Outcome::kChanged;
    Counters& counters = *state_.counters;
    Atomic::add(counters.mostRemoved, task_.going.size());
    Atomic::add(counters.mostAdded, task_.coming.size());
    if (draft_.size() > net.nodeCapacity) Atomic::add(counters.newNodes, 2 * draft_.size());
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  Draft draft_;
};

}  // namespace mikami
