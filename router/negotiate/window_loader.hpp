#pragma once

#include "router/grid/footprint.hpp"
#include "router/negotiate/window_marker.hpp"
#include "router/search/window_cells.hpp"

namespace mikami {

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
    WindowMarker(team_, state_, task_, window_).run();
    team_.sync();
    if (state_.cellCosts != nullptr) {
      pricePlainCells(team_, window_, state_.grid, state_.cellCosts);
      team_.sync();
    }
    if (team_.leads()) task_.gateCount = window_.gateCount;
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

  const Team& team_;
  const State& state_;
  Task& task_;
  const NetState& net_;
  Draft draft_;
  Window& window_;
};

/// Loads the window of a task that is not idle. It writes only the cells, which start `memory`.
template <class Team>
MIKAMI_HD void loadWindow(const Team& team, const State& state, int number, Window& window,
                          uint32_t* memory) {
  WindowLoader(team, state, state.tasks[number], window).run(memory);
  if (state.windowCopies == nullptr) return;
  Cell* copy = state.windowCopies + state.windowCopyOffsets[number];
  for (const int i : share(team, window.cellCount())) copy[i] = window.cells[i];
}

}  // namespace mikami
