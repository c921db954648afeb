#pragma once

#include "router/negotiate/draft.hpp"
#include "router/negotiate/nomination.hpp"

namespace mikami {

/// Turns a net's need into a task: splits its tree into two parts, and frames a window for the
/// search that joins them.
template <class Team>
class Planner {
 public:
  MIKAMI_HD Planner(const Team& team, const State& state, Task& task)
      : team_(team), state_(state), task_(task), net_(state.net(task.net)), draft_(task) {}

  MIKAMI_HD void run() const {
    draft_.copyFrom(team_, state_.treeOf(task_.net));
    switch (state_.round.phase) {
      case Phase::kGrow:
        planGrowth();
        break;
      case Phase::kRepair:
        planRepair();
        break;
      case Phase::kPolish:
        planPolish();
        break;
    }
    if (team_.leads()) draft_[0].part = static_cast<int32_t>(Part::kRooted);
    team_.sync();
    if (team_.any(task_.outcome == Outcome::kIdle)) return;
    if (team_.groupIndex() == 0) sizeWindow();
    team_.sync();
    if (task_.outcome == Outcome::kIdle) return;
    draft_.labelParts(team_);
    measureParts();
  }

 private:
  // In pitches. Half these margins cost 1% more vias, and larger ones gain little.
  static constexpr int kGrowthMargin = 8;
  static constexpr int kRepairMargin = 6;
  static constexpr int kPolishMargin = 6;
  /// How far from a conflict its branch is ripped up. Further gains 0.2% of the vias.
  static constexpr int kRepairReach = 32;
  /// What each earlier fight over a place adds, so that a stubborn one ends in a large window.
  static constexpr int kMarginPerFight = 1;
  static constexpr int kReachPerFight = 4;
  /// In square pitches: about half of what a GPU's shared memory holds.
  static constexpr int kPolishArea = 8000;
  /// No local repair can undo a crossing where there is only one layer.
  static constexpr int kOnlyWayConflictFactor = 32;
  /// A wide repair multiplies the price of a conflict by its margin over this. One that shuns a
  /// layer keeps conflicts on the others cheap, since it is meant to take several of them.
  static constexpr int kMarginPerFactor = 2;
  static constexpr int kMarginPerShunningFactor = 16;
  /// Enough for a branch that crosses a large macro.
  static constexpr int kWideArea = 1000 * 1000;

  [[nodiscard]] MIKAMI_HD Box nodeBox(int i) const {
    return draft_[i].isCell() ? boxOf(draft_[i].at) : state_.terminals[draft_[i].terminal].box;
  }

  /// The boundary scheme: a margin around the connection, doubled after every failure until the
  /// window is the whole die.
  MIKAMI_HD void frame(const Box& around, int marginInPitches) const {
    constexpr int kMostDoublings = 20;
    const int64_t margin = int64_t{marginInPitches} * state_.pitch
                           << std::min(net_.failures, int{kMostDoublings});
    task_.box = overlap(grown(around, static_cast<Coord>(std::min(margin, int64_t{kMaxCoord}))),
                        state_.gridExtent);
    if (state_.strategy.boundary == Boundary::kNone) task_.box = state_.gridExtent;
  }

  MIKAMI_HD void sizeWindow() const {
    const WindowSize size =
        windowSize(state_.grid, task_.box, state_.windowLayout(), team_.group());
    if (!team_.leads()) return;
    task_.cells = size.cells;
    task_.words = size.searchWords();
    if (size.cells > kMostWindowCells) {
      task_.outcome = Outcome::kIdle;
      return;
    }
    Atomic::max(state_.counters->windows.mostWords, static_cast<int32_t>(task_.words));
    Atomic::add(state_.counters->windows.allWords, static_cast<uint64_t>(task_.words));
    Atomic::add(state_.counters->searches, 1);
    if (net_.failures > 0) Atomic::add(state_.counters->regrownWindows, 1);
  }

  MIKAMI_HD void planGrowth() const {
    const Goal& goal = state_.goals[net_.goals.first];
    const auto reach = [&](int i) {
      return draft_[i].isCell() ? centreLine(draft_.nodes(), i) : nodeBox(i);
    };
    const Point centre = goal.box.centre();
    const int nearest = bestNode(team_, task_, [&](int i) {
      return static_cast<uint32_t>(manhattan(centre, clamped(centre, reach(i))));
    });
    if (!team_.leads()) return;
    const Box start =
        draft_[nearest].isCell() ? boxOf(clamped(centre, reach(nearest))) : reach(nearest);
    task_.looseEnds[0] = net_.tip;
    if (goal.terminal != kNoIndex) {
      const int node = draft_.add({.at = centre, .terminal = goal.terminal});
      draft_[node].part = static_cast<int32_t>(Part::kLoose);
    } else {
      task_.extents[static_cast<int>(Part::kLoose)] = goal.box;
    }
    if (goal.endsOnlyWay) task_.conflictFactor = kOnlyWayConflictFactor;
    frame(hull(start, goal.box), kGrowthMargin);
  }

  MIKAMI_HD void planRepair() const {
    const Complaint complaint =
        NominationCode(state_.tiling.die).unpack(task_.net, net_.nomination);
    const int node = bestNode(team_, task_, [&](int i) { return distanceTo(complaint, i); });
    if (!team_.leads()) return;
    if (node == kNoIndex) {
      task_.outcome = Outcome::kIdle;
      return;
    }
    task_.focus = clamped(complaint.at, edgeBox(state_, draft_.nodes(), node));
    task_.focusNode = node;
    task_.focusIsFlaw = complaint.isFlaw;
    if (const int margin = wideMargin(); margin > 0) {
      // At the usual price, it would only move the conflict to a place with no history.
      task_.shunsFocusLayer = !complaint.isFlaw && isWire(draft_.nodes(), node) &&
                              hashOf(indexOf(task_.net), state_.round.number) % 2 == 0;
      task_.conflictFactor =
          margin / (task_.shunsFocusLayer ? kMarginPerShunningFactor : kMarginPerFactor);
      frame(ripUp(node, wholeEdges(node, margin, kWideArea)), margin);
      return;
    }
    // The longer nets have fought over the place, the more of the net may move, and the further.
    const Cell word = historyWord(state_, draft_.nodes(), node, task_.focus);
    const auto fights = static_cast<int>(cell::history(word));
    task_.fights = fights;
    const Coord reach = (kRepairReach + fights * kReachPerFight) * state_.pitch;
    frame(ripUp(node, grown(boxOf(task_.focus), reach)), kRepairMargin + fights * kMarginPerFight);
  }

  /// Conflicts that outlast most others may need a way round that no local window has. Some tasks
  /// of some late rounds get a wide margin, which grows with the rounds; the others get 0.
  [[nodiscard]] MIKAMI_HD int wideMargin() const {
    constexpr int kLocalRounds = 40;  // Most designs have settled by then.
    constexpr int kRoundsPerDoubling = 20;
    constexpr int kMostDoublings = 3;
    constexpr int kFirstMargin = 16;
    constexpr int kWideTasksPerRound = 12;  // Each takes as long as some hundred local ones.
    const Round& round = state_.round;
    const int oneIn = round.taskCount / (kWideTasksPerRound * round.roundsPerWideRound) + 1;
    if (round.numberInPhase < kLocalRounds || round.numberInPhase % round.roundsPerWideRound != 0 ||
        hashOf(round.number, indexOf(task_.net)) % oneIn != 0) {
      return 0;
    }
    return kFirstMargin << std::min((round.numberInPhase - kLocalRounds) / kRoundsPerDoubling,
                                    int{kMostDoublings});
  }

  /// How far the node's figures are from the complaint. Edges that meet there take turns.
  [[nodiscard]] MIKAMI_HD uint32_t distanceTo(const Complaint& complaint, int i) const {
    constexpr uint32_t kTurnBits = 4;
    constexpr Coord kFar = (1 << (31 - kTurnBits)) - 1;
    Coord distance = kFar;
    forEachFigure(state_, net_, draft_.nodes(), i, [&](const Figure& figure, uint32_t /*role*/) {
      if (figure.layer != complaint.layer) return;
      distance = std::min(distance, manhattan(complaint.at, clamped(complaint.at, figure.box)));
    });
    if (distance == kFar) return kNoScore;
    const auto turn = static_cast<uint32_t>(hashOf(state_.round.number, i) >> (64 - kTurnBits));
    return (static_cast<uint32_t>(distance) << kTurnBits) | turn;
  }

  MIKAMI_HD void planPolish() const {
    const int node = bestNode(team_, task_, [&](int i) {
      return draft_[i].parent != kNoIndex && draft_[i].sweeps <= net_.sweeps ? 0 : kNoScore;
    });
    if (!team_.leads()) return;
    if (node == kNoIndex) {
      task_.outcome = Outcome::kIdle;
      return;
    }
    frame(ripUp(node, wholeEdges(node, kPolishMargin, kPolishArea)), kPolishMargin);
    // The stored tree remembers too, in case the draft is dropped.
    Node* stored = state_.treeOf(task_.net);
    const auto sweeps = static_cast<uint8_t>(net_.sweeps + 1);
    stored[node].sweeps = sweeps;
    for (int i = task_.looseEnds[1]; i != task_.looseEnds[0]; i = draft_[i].child) {
      if (i < net_.nodeCount) stored[i].sweeps = sweeps;
    }
  }

  /// Around as many whole edges of the node's branch as keep the window within an area.
  [[nodiscard]] MIKAMI_HD Box wholeEdges(int node, int margin, int area) const {
    const int64_t mostArea = int64_t{area} * state_.pitch * state_.pitch;
    Box limit = edgeBox(state_, draft_.nodes(), node);
    const auto takeIn = [&](int edge) {
      const Box wider = hull(limit, edgeBox(state_, draft_.nodes(), edge));
      if (grown(wider, margin * state_.pitch).area() > mostArea) return false;
      limit = wider;
      return true;
    };
    int upper = draft_[node].parent;
    int lower = node;
    for (bool grew = true; grew;) {
      const bool up = draft_.isPassage(upper) && takeIn(upper);
      if (up) upper = draft_[upper].parent;
      const bool down = draft_.isPassage(lower) && takeIn(draft_[lower].child);
      if (down) lower = draft_[lower].child;
      grew = up || down;
    }
    return limit;
  }

  /// The first cell at or beyond the limit's edge, on a wire that leaves it towards `end`.
  [[nodiscard]] MIKAMI_HD Point exitPoint(int layer, Point end, const Box& limit) const {
    const GridLayer& on = state_.grid.layers[layer];
    const auto along = [](const Axis& axis, Coord to, Coord low, Coord high) {
      if (to > high) return axis.at[axis.firstFrom(high)];
      return to < low ? axis.at[axis.firstFrom(low + 1) - 1] : to;
    };
    return {along(on.x, end.x, limit.xlo, limit.xhi), along(on.y, end.y, limit.ylo, limit.yhi)};
  }

  /// Where the wire of `edge` leaves the limit towards `end`, one of its two nodes.
  [[nodiscard]] MIKAMI_HD int cutAt(int edge, int end, const Box& limit) const {
    const int other = end == edge ? draft_[edge].parent : edge;
    const Point at = clamped(exitPoint(draft_[edge].layer, draft_[end].at, limit),
                             centreLine(draft_.nodes(), edge));
    if (at == draft_[other].at) return other;
    return at == draft_[end].at ? end : draft_.split(edge, at);
  }

  /// Without penalties. Each step of a wire costs 1 more than its length.
  [[nodiscard]] MIKAMI_HD Cost costOfEdge(int i, bool isLast) const {
    const CostModel& costs = state_.round.costs;
    const Node& node = draft_[i];
    if (node.access != kNoIndex) return entryCost(costs, state_.accessPoints[node.access]);
    const bool isPlain = state_.cellCosts != nullptr;
    if (!isWire(draft_.nodes(), i)) return costs.via + (isPlain ? 1 : 0);
    const Box line = centreLine(draft_.nodes(), i);
    const Cost length = costs.length(line.xlo, line.xhi) + costs.length(line.ylo, line.yhi);
    if (isPlain) return length + (!isLast && isWire(draft_.nodes(), node.parent) ? costs.bend : 0);
    const GridLayer& layer = state_.grid.layers[node.layer];
    const uint32_t rate = layer.rateWithLandings(line.dx() > 0);
    const IndexRange steps = line.dx() > 0 ? layer.x.within(line.xlo + 1, line.xhi)
                                           : layer.y.within(line.ylo + 1, line.yhi);
    return costs.wire(net_.guides.size() > 0 ? 0 : cell::kInGuide, Element::kEast, length, rate) +
           steps.size();
  }

  /// Removes the stretch of a branch that holds the node's edge and lies within the limit. A
  /// branch runs between terminals and forks, so the tree falls into two parts. Returns the box
  /// around the stretch.
  [[nodiscard]] MIKAMI_HD Box ripUp(int node, const Box& limit) const {
    const auto leaves = [&](int edge, int end) {
      return isWire(draft_.nodes(), edge) && !contains(limit, draft_[end].at);
    };
    int top = node;
    for (bool goesOn = true; goesOn;) {
      const int parent = draft_[top].parent;
      goesOn = !leaves(top, parent);
      top = goesOn ? parent : cutAt(top, parent, limit);
      goesOn = goesOn && draft_.isPassage(top);
    }
    int bottom = node;
    while (!leaves(bottom, bottom) && draft_.isPassage(bottom)) bottom = draft_[bottom].child;
    if (leaves(bottom, bottom)) bottom = cutAt(bottom, bottom, limit);

    // `child` now leads from the bottom to the top, for polishing to follow.
    Box box = nodeBox(top);
    Cost cost = 0;
    for (int i = bottom; i != top; i = draft_[i].child) {
      cost += costOfEdge(i, draft_[i].parent == top);
      box = hull(box, nodeBox(i));
      draft_[i].child = draft_[i].parent;
      draft_[i].isRemoved = i != bottom;
    }
    task_.formerCost = cost;
    draft_[top].touched = 1;
    draft_.hang(bottom, kNoIndex, kNoIndex, 0);
    draft_[bottom].part = static_cast<int32_t>(Part::kLoose);
    task_.looseEnds = {top, bottom};
    return box;
  }

  /// Finds what lies of each part in the window.
  MIKAMI_HD void measureParts() const {
    const Box window = task_.box;
    Box rooted = emptyBox();
    Box loose = emptyBox();
    for (const int i : share(team_, draft_.size())) {
      const DraftNode& node = draft_[i];
      if (node.isRemoved) continue;
      Box own = emptyBox();
      const auto takeIn = [&](const Box& box) {
        if (touches(box, window)) own = hull(own, overlap(box, window));
      };
      if (node.isCell()) {
        takeIn(centreLine(draft_.nodes(), i));
      } else if (const Terminal& pin = state_.terminals[node.terminal];
                 touches(pin.reach, window)) {
        for (int k = 0; k < pin.accessCount; ++k)
          takeIn(boxOf(state_.accessPoints[pin.firstAccess + k].cell));
      }
      if (draft_.partOf(i) == Part::kRooted) {
        rooted = hull(rooted, own);
      } else {
        loose = hull(loose, own);
      }
    }
    widen(Part::kRooted, rooted);
    widen(Part::kLoose, loose);
  }

  MIKAMI_HD void widen(Part part, const Box& box) const {
    if (box.xlo > box.xhi) return;
    Box& extent = task_.extents[static_cast<int>(part)];
    Team::Shared::min(extent.xlo, box.xlo);
    Team::Shared::min(extent.ylo, box.ylo);
    Team::Shared::max(extent.xhi, box.xhi);
    Team::Shared::max(extent.yhi, box.yhi);
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  NetState& net_;
  Draft draft_;
};

}  // namespace mikami
