#pragma once

#include "router/negotiate/patcher.hpp"
#include "router/negotiate/window_loader.hpp"
#include "router/search/trace_back.hpp"

namespace mikami {

/// Nodes that a task may add besides its path: two cuts, two joints and a terminal.
inline constexpr int kSpareNodes = 5;

/// Traces the path that a search found into the task's draft, and tidies the tree.
template <class Team>
class Splicer {
 public:
  MIKAMI_HD Splicer(const Team& team, const State& state, Task& task, const Window& window)
      : team_(team), state_(state), task_(task), draft_(task), window_(window) {}

  MIKAMI_HD void run() const {
    const int first = draft_.size();
    team_.sync();
    if (team_.leads()) trace();
    team_.sync();
    if (task_.outcome == Outcome::kNoPath) {
      if (window_.best == kNoArrival) noteWayOut();
      return;
    }
    const int last = draft_.size() - 1;
    const bool startsAtRoot = targetPart(state_, task_) == Part::kRooted;
    const Joint target = jointAt(arrivalCell(window_.best), true, first, last);
    const Joint source = jointAt(task_.sourceCell, false, first, last);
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

  /// Appends the path's corners, from the target to the source, not yet linked.
  MIKAMI_HD void trace() const {
    task_.best = window_.best;
    task_.gateCount = window_.gateCount;
    bool fits = window_.best != kNoArrival;
    if (fits) {
      task_.sourceCell = traceBack(window_, [&](Place place) {
        fits = fits && draft_.size() + kSpareNodes < task_.nodeCapacity;
        if (!fits) return;
        (void)draft_.add(
            {.at = window_.pointOf(place), .layer = static_cast<uint8_t>(place.layer)});
      });
    }
    if (!fits) task_.outcome = Outcome::kNoPath;
  }

  /// After a search that found nothing: only if it got to the window's edge can a larger one help.
  MIKAMI_HD void noteWayOut() const {
    // A tree may go on outside the window, and only a terminal by itself cannot.
    const NetState& net = state_.net(task_.net);
    if (state_.round.phase != Phase::kGrow || state_.goals[net.goals.first].terminal == kNoIndex)
      return;
    const bool fromRoot = searchesFromRoot(state_, net);
    if (fromRoot && net.nodeCount > 1) return;
    bool getsOut = false;
    for (const int i : share(team_, window_.cellCount())) {
      if (window_.labels[i] == kUnreached) continue;
      const Place place = window_.placeOf(i);
      const WindowLayer& layer = window_.layers[place.layer];
      const GridLayer& whole = state_.grid.layers[place.layer];
      const auto goesOn = [](int at, IndexRange range, const Axis& axis) {
        return (at == 0 && range.first > 0) || (at + 1 == range.size() && range.stop < axis.count);
      };
      getsOut = getsOut || goesOn(place.column, layer.columns, whole.x) ||
                goesOn(place.row, layer.rows, whole.y);
    }
    const Terminal& terminal = state_.terminals[draft_[fromRoot ? 0 : net.nodeCount].terminal];
    for (const int k : share(team_, terminal.accessCount)) {
      getsOut = getsOut || !contains(task_.box, state_.accessPoints[terminal.firstAccess + k].cell);
    }
    if (!team_.any(getsOut) && team_.leads()) task_.isWalledIn = true;
  }

  /// The cell's word tells whether the path met a line or a gate, and which way the line runs. A
  /// waypoint is no node of the tree, and gives no joint.
  [[nodiscard]] MIKAMI_HD Joint jointAt(int index, bool isTarget, int firstOfPath,
                                        int lastOfPath) const {
    const Cell word = window_.cells[index];
    if ((word & (isTarget ? cell::kTargetLine : cell::kSourceLine)) == 0) {
      const Gate* gate = window_.gateAt(index, isTarget);
      return {gate->node, gate->access};
    }
    const Place place = window_.placeOf(index);
    const Point at = window_.pointOf(place);
    const bool isVertical = (word & cell::kLineIsVertical) != 0;
    const Part target = targetPart(state_, task_);
    const int met = bestNode(team_, task_, [&](int i) {
      const DraftNode& node = draft_[i];
      if ((firstOfPath <= i && i <= lastOfPath) || !node.isCell() || node.layer != place.layer ||
          (draft_.partOf(i) == target) != isTarget) {
        return kNoScore;
      }
      if (node.at == at) return 0U;
      const Box line = centreLine(draft_.nodes(), i);
      return (line.dy() > 0) == isVertical && contains(line, at) ? 1U : kNoScore;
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
    uint64_t signature = 0;
    int kept = 0;
    for (const int i : share(team_, draft_.size())) {
      if (draft_[i].isRemoved) continue;
      kept += draft_[i].origin != kNoIndex ? 1 : 0;
      forEachFigure(state_, state_.net(task_.net), draft_.nodes(), i,
                    [&](const Figure& figure, uint32_t /*role*/) { signature += hashOf(figure); });
    }
    if (signature != 0) Team::Shared::add(task_.signature, signature);
    if (kept != 0) Team::Shared::add(task_.keptNodes, kept);
    team_.sync();
    if (!team_.leads()) return;
    const NetState& net = state_.net(task_.net);
    if (state_.round.phase != Phase::kGrow && task_.signature == net.signature) {
      task_.outcome = Outcome::kUnchanged;
      return;
    }
    task_.outcome = Outcome::kChanged;
    Atomic::add(state_.counters->changedNodes,
                std::max(draft_.size(), net.nodeCount) - task_.keptNodes);
    Atomic::add(state_.counters->newNodes, 2 * draft_.size());
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  Draft draft_;
  const Window& window_;
};

/// Runs one task: loads its window into `memory`, calls `search(window)`, and edits the draft.
template <class Team, class Search>
MIKAMI_HD void connect(const Team& team, const State& state, int number, Window& window,
                       uint32_t* memory, Search search) {
  Task& task = state.tasks[number];
  if (task.outcome == Outcome::kIdle) return;
  WindowLoader(team, state, task, window).run(memory);
  if (state.windowCopies != nullptr) {
    Cell* copy = state.windowCopies + state.windowCopyOffsets[number];
    for (const int i : share(team, window.cellCount())) copy[i] = window.cells[i];
  }
  search(window);
  Splicer(team, state, task, window).run();
}

}  // namespace mikami
