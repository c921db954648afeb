#pragma once

#include "router/search/classic_mark.hpp"

namespace mikami {

/// Turns the meeting that a classic search left into a path for `traceBack`: it follows the marks
/// to both ends, and links each corner to the next towards the source. `window.best` then has the
/// number of bends and the cell on the target.
class ClassicPath {
 public:
  MIKAMI_HD explicit ClassicPath(Window& window) : window_(window), marks_(window.labels) {}

  MIKAMI_HD void link() const {
    const int bends = bendsOf(window_.best);
    const int met = arrivalCell(window_.best);
    Move move = Move::kWest;
    const int other = neighbourAcross(met, bends, move);
    const bool metSource = mark::isOf(marks_[met], mark::kSource);
    const int nearSource = metSource ? met : other;
    int end = nearSource;
    // The corner before is linked to, or from, only once the walk has left it.
    if (other != met) {
      walk(metSource ? other : met, elementOf(move), [&](int corner, int /*next*/) {
        marks_[corner] = mark::linkTo(end);
        end = corner;
      });
    }
    walk(nearSource, elementOf(move),
         [&](int corner, int next) { marks_[corner] = mark::linkTo(next); });
    window_.best = arrivalOf(bends, end);
    window_.isLinked = true;
  }

 private:
  [[nodiscard]] MIKAMI_HD bool isOnTarget(int index) const {
    bool isOn = (window_.cells[index] & cell::kTargetLine) != 0;
    for (const Gate* gate = window_.gates; gate != window_.gates + window_.gateCount; ++gate) {
      isOn = isOn || (gate->cell == index && gate->isTarget && !gate->isContested);
    }
    return isOn;
  }

  /// The cell of the other side that gives a path of so many bends, and the move to it. That is the
  /// cell itself if it lies on both the source and the target.
  MIKAMI_HD int neighbourAcross(int index, int bends, Move& move) const {
    const Mark own = marks_[index];
    if (own == mark::startOf(mark::kSource, 0) && isOnTarget(index)) return index;
    const Place place = window_.placeOf(index);
    for (int m = 0; m < kMoveCount; ++m) {
      move = static_cast<Move>(m);
      Place to;
      if (!leadsOpenly(window_, window_.cells, place, move, to)) continue;
      const Mark other = marks_[window_.indexOf(to)];
      const Element along = elementOf(move);
      if (!mark::isOf(other, 1 - mark::sideOf(own))) continue;
      const int total = along == Element::kUp
                            ? mark::levelOf(own) + 1 + mark::levelOf(other)
                            : mark::lineLevel(own, along) + mark::lineLevel(other, along);
      if (total == bends) return window_.indexOf(to);
    }
    return index;
  }

  /// Calls `visit(corner, next)` from a cell to its side's end, which is its own next. A path that
  /// enters the cell along one of its lines stays on that line.
  template <class Visit>
  MIKAMI_HD void walk(int index, Element entered, Visit visit) const {
    for (int last = -1; index != last; entered = Element::kUp) {
      last = index;
      index = cornerBefore(index, entered);
      visit(last, index);
    }
  }

  [[nodiscard]] MIKAMI_HD int cornerBefore(int index, Element entered) const {
    const Mark own = marks_[index];
    const int side = mark::sideOf(own);
    const int level = mark::levelOf(own);
    if (own == mark::startOf(side, 0)) return index;
    const bool keepsLine = entered != Element::kUp && (own & mark::direction(entered)) != 0;
    const Place place = window_.placeOf(index);
    for (int m = 0; m < kMoveCount; ++m) {
      const auto move = static_cast<Move>(m);
      const Element along = elementOf(move);
      const bool isVia = along == Element::kUp;
      if (isVia != ((own & mark::kStart) != 0)) continue;
      if (!isVia && ((own & mark::direction(along)) == 0 || (keepsLine && along != entered)))
        continue;
      for (Place at = place; leadsOpenly(window_, window_.cells, at, move, at);) {
        const Mark there = marks_[window_.indexOf(at)];
        if (isVia ? mark::isAt(there, side, level - 1)
                  : mark::startsLine(there, side, level, along)) {
          return window_.indexOf(at);
        }
        if (isVia || !mark::isOf(there, side)) break;
      }
    }
    return index;
  }

  Window& window_;
  Mark* marks_;
};

/// Searches a window as the strategy says. Where the classic search finds no way that is free, the
/// cheapest search crosses other nets at a price, and negotiation then moves one of them.
template <class Team, class Classic, class Cheapest>
MIKAMI_HD void searchAs(const Team& team, SearchKind kind, Window& window, Classic classic,
                        Cheapest cheapest) {
  if (kind == SearchKind::kMikami) {
    classic();
    if (team.any(window.best != kNoArrival)) {
      if (team.leads()) ClassicPath(window).link();
      return;
    }
  }
  cheapest();
}

}  // namespace mikami
