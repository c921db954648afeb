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
  int32_t targetLowest = 0;
  int32_t targetHighest = 0;
  IndexRange gates;
  int64_t firstCell = 0;  ///< They lie layer by layer, with no padding.
  int64_t words = 0;      ///< Enough for this window and for all after it.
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

  /// Copies a window into `memory`, as a routing would from the grid. It ends with a barrier.
  template <class Team>
  MIKAMI_HD void load(const Team& team, int i, Window& window, uint32_t* memory) const {
    const RecordedSearch& search = searches[i];
    window.frame(grid, search.box, memory, layout, team);
    if (team.leads()) {
      window.costs = search.costs;
      window.targetBox = search.targetBox;
      window.targetLowest = search.targetLowest;
      window.targetHighest = search.targetHighest;
      window.gates = gates + search.gates.first;
      window.gateCount = search.gates.size();
    }
    team.sync();
    // A member asks for the layers in rising order.
    const Cell* first = cells + search.firstCell;
    int passed = 0;
    int before = 0;
    fillWindow(team, window, [&](int l, int column, int row) {
      for (; passed < l; ++passed)
        before += window.layers[passed].width * window.layers[passed].height;
      const int width = window.layers[l].width;
      return CellRun{first + (before + row * width + column), width, width};
    });
    team.sync();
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
