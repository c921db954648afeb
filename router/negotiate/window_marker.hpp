#pragma once

#include "router/negotiate/draft.hpp"
#include "router/negotiate/tile_lists.hpp"
#include "router/negotiate/window_frame.hpp"

namespace mikami {

/// Marks in a task's window where its path may start and end, and where it should go. It only sets
/// bits, and so needs no barriers.
template <class Team>
class WindowMarker {
 public:
  MIKAMI_HD WindowMarker(const Team& team, const State& state, Task& task, Window& window)
      : team_(team),
        state_(state),
        task_(task),
        net_(state.net(task.net)),
        draft_(task),
        window_(window) {}

  MIKAMI_HD void run() const {
    confineLandings();
    raiseFences();
    spreadViaFlaw();
    markGuides();
    markParts();
  }

 private:
  /// Blocks the steps above the wire layers that are not near one of the net's own pins there.
  MIKAMI_HD void confineLandings() const {
    constexpr int kLandingInPitches = 4;  // Enough to get past another net's pin.
    constexpr Cell kSteps =
        cell::blocking(cell::unit(Element::kEast) | cell::unit(Element::kNorth));
    for (int l = 0; l < window_.layerCount && touches(net_.highPins, task_.box); ++l) {
      const GridLayer& layer = state_.grid.layers[l];
      if (layer.landingRate == 0) continue;
      forEachCellIn(team_, layer, task_.box, [&](int column, int row) {
        const Box near = grown(boxOf(Point{layer.x.at[column], layer.y.at[row]}),
                               kLandingInPitches * layer.pitch);
        bool isNear = false;
        for (int k = net_.accessPoints.first; k < net_.accessPoints.stop && !isNear; ++k) {
          const AccessPoint& access = state_.accessPoints[k];
          isNear = state_.grid.layers[access.layer].landingRate > 0 && contains(near, access.cell);
        }
        if (isNear) return;
        Team::Shared::setBits(window_.cells[window_.indexOfGridCell(l, column, row)], Cell{kSteps});
      });
    }
  }

  /// Two vias of a jog may be too close for each other wherever along their tracks it lies, and the
  /// flaw of one place only moves it on. A wide repair of such a via shuns all those places.
  MIKAMI_HD void spreadViaFlaw() const {
    if (!task_.focusIsFlaw || task_.conflictFactor == 1) return;
    const Node* tree = state_.treeOf(task_.net);
    const Node& via = tree[task_.focusNode];
    if (via.access != kNoIndex || via.parent == kNoIndex || isWire(tree, task_.focusNode)) return;
    const Box& all = task_.box;
    for (const int l : {via.layer, tree[via.parent].layer}) {
      const Box across = state_.grid.layers[l].isVertical
                             ? Box{all.xlo, via.at.y, all.xhi, via.at.y}
                             : Box{via.at.x, all.ylo, via.at.x, all.yhi};
      mark(team_, l, across, cell::kMaxFlaws << cell::kFlawShift);
    }
  }

  /// Makes the steps across the net's fences as dear as a step can be without being blocked.
  MIKAMI_HD void raiseFences() const {
    constexpr Cell kDearest = cell::kMaxHistory << cell::kHistoryShift | cell::kMaxFlaws
                                                                             << cell::kFlawShift;
    int first = 0;
    for (int stop = state_.fenceCount; first < stop;) {
      const int middle = (first + stop) / 2;
      state_.fences[middle].net < net_.owner ? first = middle + 1 : stop = middle;
    }
    for (int k = first; k < state_.fenceCount && state_.fences[k].net == net_.owner; ++k) {
      const Box& b = state_.fences[k].box;
      for (int l = 0; l <= state_.fences[k].highest; ++l) {
        // A step belongs to the cell at its low end.
        const auto before = [](const Axis& axis, Coord at) {
          return axis.at[std::max(axis.firstFrom(at) - 1, 0)];
        };
        const GridLayer& layer = state_.grid.layers[l];
        for (const Coord x : {before(layer.x, b.xlo), before(layer.x, b.xhi + 1)}) {
          mark(team_, l, {x, b.ylo, x, b.yhi}, kDearest);
        }
        for (const Coord y : {before(layer.y, b.ylo), before(layer.y, b.yhi + 1)}) {
          mark(team_, l, {b.xlo, y, b.xhi, y}, kDearest);
        }
      }
    }
  }

  template <class Members>
  MIKAMI_HD void mark(const Members& members, int layer, const Box& box, Cell marks) const {
    if (!touches(box, task_.box)) return;
    forEachCellIn(members, state_.grid.layers[layer], overlap(box, task_.box),
                  [&](int column, int row) {
                    const int index = window_.indexOfGridCell(layer, column, row);
                    Team::Shared::setBits(window_.cells[index], marks);
                  });
  }

  MIKAMI_HD void markGuides() const {
    const GuideBox* guides = state_.guides + net_.guides.first;
    forEachInSlices(
        team_, net_.guides.size(), [&](int k) { return touches(guides[k].box, task_.box); },
        [&](const auto& slice, int k) {
          mark(slice, guides[k].layer, guides[k].box, cell::kInGuide);
        });
  }

  MIKAMI_HD void markParts() const {
    const Part target = targetPart(state_, task_);
    const auto mayLieInWindow = [&](int i) {
      const DraftNode& node = draft_[i];
      return !node.isRemoved && touches(node.isCell() ? centreLine(draft_.nodes(), i)
                                                      : state_.terminals[node.terminal].reach,
                                        task_.box);
    };
    forEachInSlices(team_, draft_.size(), mayLieInWindow, [&](const auto& slice, int i) {
      const bool isTarget = draft_.partOf(i) == target;
      if (!draft_[i].isCell()) {
        openGates(slice, i, isTarget);
        return;
      }
      const Box line = centreLine(draft_.nodes(), i);
      mark(slice, draft_[i].layer, line,
           (isTarget ? cell::kTargetLine : cell::kSourceLine) |
               (line.dy() > 0 ? cell::kLineIsVertical : 0));
    });
    if (state_.round.phase != Phase::kGrow) return;
    const Goal& goal = state_.goals[net_.goals.first];
    if (goal.terminal != kNoIndex) return;
    for (int l = goal.lowest; l <= goal.highest; ++l) mark(team_, l, goal.box, cell::kTargetLine);
  }

  /// Two strands that share a pin must enter it by the very same via, or well apart.
  [[nodiscard]] MIKAMI_HD bool crowdsOtherStrand(const AccessPoint& access) const {
    if (net_.owner == task_.net || !access.hasVia()) return false;
    const Figure cut = moved(state_.vias[access.via].cut, access.contact);
    const FigureRules& rules = state_.grid.rulesOf(cut.layer);
    bool crowds = false;
    forEachListed(SerialTeam{}, state_, cut.layer, grown(cut.box, rules.routedReach),
                  [&](const TileEntry& entry) {
                    const NetFigure& other = entry.item;
                    crowds = crowds ||
                             (other.net == net_.owner && other.strand != task_.net &&
                              !(other.figure.box == cut.box) && clash(rules, cut, other.figure));
                  });
    return crowds;
  }

  template <class Members>
  MIKAMI_HD void openGates(const Members& members, int node, bool isTarget) const {
    const Terminal& terminal = state_.terminals[draft_[node].terminal];
    for (const int k : share(members, terminal.accessCount)) {
      const int32_t id = terminal.firstAccess + k;
      const AccessPoint& access = state_.accessPoints[id];
      if (!contains(task_.box, access.cell)) continue;
      const GridLayer& layer = state_.grid.layers[access.layer];
      const int index = window_.indexOfGridCell(access.layer, layer.x.firstFrom(access.cell.x),
                                                layer.y.firstFrom(access.cell.y));
      const CostModel& costs = window_.costs;
      const Cell word =
          state_.accessWords[id] |
          (crowdsOtherStrand(access) ? cell::saturating(cell::unit(Element::kUp)) : 0);
      const Cost cost = entryCost(costs, access) + costs.penalty(word, Element::kUp);
      const int slot = net_.accessPoints.first + Team::Shared::add(window_.gateCount, 1);
      state_.gates[slot] = {index,    cost,
                            id,       node,
                            isTarget, cell::pressure(word, Element::kUp) + cell::flaws(word) > 0};
      Team::Shared::setBits(window_.cells[index], Cell{cell::kPinGate});
    }
  }

  const Team& team_;
  const State& state_;
  const Task& task_;
  const NetState& net_;
  Draft draft_;
  Window& window_;
};

}  // namespace mikami
