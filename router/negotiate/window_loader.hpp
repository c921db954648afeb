#pragma once

#include "router/grid/footprint.hpp"
#include "router/negotiate/draft.hpp"
#include "router/negotiate/tile_lists.hpp"
#include "router/search/window_cells.hpp"

namespace mikami {

/// The part that a task searches towards: the smaller one, which gives the tighter lower bounds.
MIKAMI_HD inline Part targetPart(const State& state, const Task& task) {
  if (state.round.phase == Phase::kGrow) {
    return searchesFromRoot(state, state.net(task.net)) ? Part::kLoose : Part::kRooted;
  }
  const auto size = [&task](Part part) {
    const Box& box = task.extents[static_cast<int>(part)].box;
    return int64_t{box.dx()} + box.dy();
  };
  return size(Part::kRooted) < size(Part::kLoose) ? Part::kRooted : Part::kLoose;
}

/// Sets up all of a task's window but its cells and gates.
template <class Team>
MIKAMI_HD void frameWindow(const Team& team, const State& state, const Task& task, uint32_t* memory,
                           Window& window) {
  window.frame(state.grid, task.box, memory, state.windowLayout(), team);
  if (!team.leads()) return;
  const NetState& net = state.net(task.net);
  for (int l = 0; l < window.layerCount && touches(net.highPins, task.box); ++l) {
    window.layers[l].eastRate = state.grid.layers[l].rateWithLandings(true);
    window.layers[l].northRate = state.grid.layers[l].rateWithLandings(false);
  }
  window.costs = state.round.costs;
  window.costs.conflict *= task.conflictFactor;
  if (net.guides.size() == 0) window.costs.offGuideRate = 0;
  window.gates = state.gates + net.accessPoints.first;
  window.gateCount = 0;
  const Extent& target = task.extents[static_cast<int>(targetPart(state, task))];
  window.targetBox = target.box.dx() < 0 ? task.box : target.box;
  window.targetLowest = target.lowest;
  window.targetHighest = target.highest;
}

/// Fills a window with the grid as one net sees it: without its own pressure, and with its two
/// parts marked as source and target.
template <class Team>
class WindowLoader {
 public:
  MIKAMI_HD WindowLoader(const Team& team, const State& state, Task& task, Window& window)
      : team_(team),
        state_(state),
        task_(task),
        net_(state.net(task.net)),
        draft_(task),
        window_(window) {}

  MIKAMI_HD void run(uint32_t* memory) const {
    frameWindow(team_, state_, task_, memory, window_);
    team_.sync();
    fillFromGrid(team_, window_, state_.grid);
    team_.sync();
    liftOwnPressure();
    team_.sync();
    if (net_.firstStyle != kNoIndex) {
      addRulePressure();
      team_.sync();
    }
    if (task_.shunsFocusLayer) {
      shunConflictsOn(state_.treeOf(task_.net)[task_.focusNode].layer);
      team_.sync();
    }
    confineLandings();
    raiseFences();
    spreadViaFlaw();
    markGuides();
    markParts();
    team_.sync();
    if (state_.cellCosts != nullptr) {
      pricePlainCells(team_, window_, state_.grid, state_.cellCosts);
      team_.sync();
    }
  }

 private:
  MIKAMI_HD void liftOwnPressure() const {
    const Node* tree = state_.treeOf(task_.net);
    const Box near = grown(task_.box, state_.figureReach);
    forEachInSlices(
        team_, net_.nodeCount, [&](int i) { return touches(edgeBox(state_, tree, i), near); },
        [&](const auto& slice, int i) {
          const bool stays = !draft_[i].isRemoved && draft_[i].parent != kNoIndex;
          forEachFigure(state_, net_, tree, i, [&](const Figure& figure, uint32_t /*role*/) {
            lift(slice, figure, stays);
          });
        });
    if (state_.keptOf == nullptr) return;
    const IndexRange own = state_.keptOf[indexOf(net_.owner)];
    const NetFigure* kept = state_.kept + own.first;
    forEachInSlices(
        team_, own.size(), [&](int k) { return touches(kept[k].figure.box, near); },
        [&](const auto& slice, int k) { lift(slice, kept[k].figure, true); });
  }

  template <class Members>
  MIKAMI_HD void lift(const Members& members, const Figure& figure, bool stays) const {
    const FigureRules& rules = state_.grid.rulesOf(figure.layer);
    // Cuts keep their distance within a net too.
    if (rules.gridLayer < 0 || (rules.isCut && stays)) return;
    const WindowLayer& layer = window_.layers[rules.gridLayer];
    Footprint(state_.grid, figure)
        .forEachCell(members, layer.columns, layer.rows, [&](int column, int row, Cell elements) {
          Cell& word = window_.cells[window_.indexOfGridCell(rules.gridLayer, column, row)];
          // Lifting never changes which pressures are counts.
          Team::Shared::add(word, -cell::counted(Team::Shared::load(word), elements));
        });
  }

  /// The grid shows where a default wire fits. A non-default one needs more room than that.
  MIKAMI_HD void addRulePressure() const {
    for (int l = 0; l < window_.layerCount; ++l) {
      const GridLayer& layer = state_.grid.layers[l];
      const WireStyle& style = styleOf(state_, net_, l);
      const Coord wider = style.halfWidth - layer.halfWidth;
      const Box near = grown(task_.box, style.halfWidth + style.clearance);
      forEachListed(team_, state_, layer.layer, near, [&](const TileEntry& entry) {
        if (entry.item.net == net_.owner) return;
        const Figure& other = entry.item.figure;
        const Obstacle widened{{grown(other.box, wider), layer.layer, 0, 0},
                               0,
                               std::max(style.clearance, other.clearance)};
        Footprint(state_.grid, widened)
            .forEachCell(SerialTeam{}, window_.layers[l].columns, window_.layers[l].rows,
                         [&](int column, int row, Cell elements) {
                           if (!followsRule(state_, net_, {layer.x.at[column], layer.y.at[row]}))
                             return;
                           Team::Shared::update(
                               window_.cells[window_.indexOfGridCell(l, column, row)],
                               [elements](Cell word) { return cell::pressed(word, elements); });
                         });
      });
    }
  }

  /// Where two nets cross on the only layer over a macro, the crossing just moves along, unless one
  /// would rather have many conflicts on other layers, which local repairs can clear.
  MIKAMI_HD void shunConflictsOn(int l) const {
    const WindowLayer& layer = window_.layers[l];
    for (const int i : share(team_, layer.stride * layer.height)) {
      Cell& word = window_.cells[layer.firstCell + i];
      for (const Element along : {Element::kEast, Element::kNorth}) {
        if (cell::counted(word, cell::unit(along)) == 0 || cell::pressure(word, along) == 0)
          continue;
        word = (word & ~cell::blocking(cell::unit(along))) | cell::saturating(cell::unit(along));
      }
    }
  }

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
      return !node.isRemoved &&
             (!node.isCell() || touches(centreLine(draft_.nodes(), i), task_.box));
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
      const Cost penalty = costs.penalty(word, Element::kUp);
      const Cost cost =
          1 + costs.length(0, access.detour) + penalty + (access.hasVia() ? costs.via : 0);
      const int slot = net_.accessPoints.first + Team::Shared::add(window_.gateCount, 1);
      state_.gates[slot] = {index,    cost,
                            id,       node,
                            isTarget, cell::pressure(word, Element::kUp) + cell::flaws(word) > 0};
      Team::Shared::setBits(window_.cells[index], Cell{cell::kPinGate});
    }
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  const NetState& net_;
  Draft draft_;
  Window& window_;
};

}  // namespace mikami
