#pragma once

#include "router/parallel/hash.hpp"
#include "router/search/classic_path.hpp"
#include "router/search/trace_back.hpp"
#include "router/search/window_cells.hpp"

namespace mikami {

/// A window as a routing saw it, less its cells and gates.
struct RecordedSearch {
  Box box;
  CostModel costs;
  Box targetBox;
  Cost likelyCost = 0;
  Cost likelyDetour = 0;
  IndexRange gates;
  int64_t firstCell = 0;  ///< They lie layer by layer, with no padding.
  int64_t words = 0;      ///< Enough for this search and for all after it, beside the cells.
  // With the padding of a layout, and each window on a line of the cache.
  int64_t firstPadded = 0;
  int64_t paddedCells = 0;
};

struct Answer {
  Cost cost = kUnreachable;  ///< Of the classic search, the bends.
  uint64_t path = 0;         ///< A hash of its corners; 0 if it was not traced.
};

/// A view of recorded searches, in the memory of the host or the device.
struct Replay {
  Grid grid;
  WindowLayout layout;
  const RecordedSearch* searches = nullptr;
  const Cell* cells = nullptr;
  const Gate* gates = nullptr;
  Answer* answers = nullptr;
  bool tracesPaths = false;

  /// Sets up all of a window but its cells. The leader alone sees it before the next barrier.
  template <class Team>
  MIKAMI_HD void frame(const Team& team, int i, Window& window, uint32_t* memory) const {
    const RecordedSearch& search = searches[i];
    window.frame(grid, search.box, memory, layout, team);
    if (team.leads()) {
      window.costs = search.costs;
      window.targetBox = search.targetBox;
      window.likelyCost = search.likelyCost;
      window.likelyDetour = search.likelyDetour;
      window.gates = gates + search.gates.first;
      window.gateCount = search.gates.size();
    }
  }

  /// Also copies the cells into `memory`, as a routing would from the grid.
  template <class Team>
  MIKAMI_HD void load(const Team& team, int i, Window& window, uint32_t* memory) const {
    frame(team, i, window, memory);
    team.sync();
    // A member asks for the layers in rising order.
    const Cell* first = cells + searches[i].firstCell;
    int passed = 0;
    int before = 0;
    fillWindow(team, window, [&](int l, int column, int row) {
      for (; passed < l; ++passed)
        before += window.layers[passed].width * window.layers[passed].height;
      const int width = window.layers[l].width;
      return CellRun{first + (before + row * width + column), width, width};
    });
  }

  /// Notes what a search of this kind has left in the window.
  MIKAMI_HD void answer(int i, Window& window, SearchKind kind) const {
    Answer found;
    if (window.best != kNoArrival) {
      const bool isClassic = kind == SearchKind::kMikami;
      found.cost = isClassic ? bendsOf(window.best) : arrivalCost(window.best);
      if (tracesPaths && isClassic) ClassicPath(window).link();
      if (tracesPaths) {
        traceBack(window,
                  [&](Place p) { found.path = hashOf(found.path, p.layer, p.column, p.row); });
      }
    }
    answers[i] = found;
  }
};

}  // namespace mikami
