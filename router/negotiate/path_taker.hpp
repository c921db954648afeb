#pragma once

#include "router/negotiate/draft.hpp"
#include "router/search/trace_back.hpp"

namespace mikami {

/// Nodes that a task may add besides its path: two cuts, two joints and a terminal.
inline constexpr int kSpareNodes = 5;

/// Takes from a searched window all that the task needs, so that the window's memory is soon free
/// for the next.
template <class Team>
class PathTaker {
 public:
  MIKAMI_HD PathTaker(const Team& team, const State& state, Task& task, const Window& window)
      : team_(team), state_(state), task_(task), draft_(task), window_(window) {}

  MIKAMI_HD void run() const {
    team_.sync();
    if (team_.leads()) {
      task_.best = window_.best;
      task_.outcome = Outcome::kNoPath;
    }
    if (window_.best == kNoArrival) {
      noteWayOut();
    } else if (team_.groupIndex() == 0) {
      trace();
    }
  }

 private:
  /// Appends the path's corners to the draft, not yet linked, if they fit.
  MIKAMI_HD void trace() const {
    const int first = draft_.size();
    const int most = task_.nodeCapacity - kSpareNodes;
    int stop = first;
    const auto append = [&](Place place) {
      if (team_.leads() && stop < most) {
        draft_.put(stop,
                   {.at = window_.pointOf(place), .layer = static_cast<uint8_t>(place.layer)});
      }
      ++stop;
    };
    const int sourceCell = traceBack(window_, append, team_.group());
    team_.group().sync();
    if (!team_.leads() || stop > most) return;
    task_.firstCorner = first;
    task_.nodeCount = stop;
    task_.atTarget = endAt(arrivalCell(window_.best), true);
    task_.atSource = endAt(sourceCell, false);
    task_.outcome = Outcome::kTraced;
  }

  /// The cell's word tells whether the path met a line or a gate, and which way the line runs.
  [[nodiscard]] MIKAMI_HD PathEnd endAt(int index, bool isTarget) const {
    const Cell word = window_.cells[index];
    if ((word & (isTarget ? cell::kTargetLine : cell::kSourceLine)) != 0) {
      return {.isOnVerticalLine = (word & cell::kLineIsVertical) != 0};
    }
    const Gate* gate = window_.gateAt(index, isTarget);
    return {gate->node, gate->access};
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

  const Team& team_;
  const State& state_;
  Task& task_;
  Draft draft_;
  const Window& window_;
};

}  // namespace mikami
