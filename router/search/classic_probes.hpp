#pragma once

#include "router/search/classic_mark.hpp"
#include "router/search/line_queue.hpp"

namespace mikami {

/// The rule of a classic probe: from where its line starts, it marks cells until it meets a wall or
/// the other side.
template <class Team>
class ClassicProbe {
 public:
  static constexpr int kWordsPerSample = 2;
  /// More than with costs, since a few ballots take the place of two scans.
  static constexpr int kMostLinesPerWarp = 8;

  /// What the probe reads of a cell.
  struct Sample {
    Cell word;
    Mark mark;
  };

  MIKAMI_HD ClassicProbe(const Team& team, Window& window, Element along, int side, int level)
      : window_(window),
        cells_(inGlobalMemory(window.cells)),
        marks_(inWindow(team, window.labels)),
        closing_(closingBits(window, along)),
        along_(along),
        side_(side),
        level_(level) {}

  [[nodiscard]] MIKAMI_HD Sample sample(const Line& line, int i) const {
    return {cells_[line.cell(i)], marks_[line.cell(i)]};
  }

  /// Whether the step is open between two cells, in the order in which they lie.
  [[nodiscard]] MIKAMI_HD bool joins(Cell low, Cell high) const {
    return isOpen(low, high, closing_);
  }
  /// A line that reaches the other side ends there.
  [[nodiscard]] MIKAMI_HD bool ends(const Sample& here) const {
    return mark::isOf(here.mark, 1 - side_);
  }
  [[nodiscard]] MIKAMI_HD bool starts(const Sample& here) const {
    return mark::startsLine(here.mark, side_, level_, along_);
  }

  /// Returns whether the line `arrives` at the cell, and is the first to.
  [[nodiscard]] MIKAMI_HD bool reach(bool arrives, int cell, const Sample& here) const {
    const Mark own = mark::of(side_, level_) | mark::direction(along_);
    const bool isFirst = arrives & (here.mark == mark::kNone);
    const bool isOfLevel = mark::isAt(here.mark, side_, level_);
    if (isFirst | (arrives & isOfLevel)) {
      Team::Shared::exchange(marks_[cell], (isFirst ? 0 : here.mark) | own);
    }
    if (arrives && ends(here)) {
      meet(window_, cell, level_ + mark::lineLevel(here.mark, along_));
    }
    return isFirst;
  }

  /// Out of line, since it is rare and every step of a probe has a call.
  MIKAMI_HD __attribute__((noinline)) static void meet(Window& window, int cell, int bends) {
    Team::Shared::min(window.best, meetingAt(window, cell, bends));
  }

  // The state of a thread-level probe.
  MIKAMI_HD void drop() { isUnderWay_ = false; }
  [[nodiscard]] MIKAMI_HD bool isUnderWay() const { return isUnderWay_; }

  MIKAMI_HD bool enter(bool forward, bool stepExists, int cell, const Sample& here) {
    const bool isFree = joins(forward ? last_ : here.word, forward ? here.word : last_);
    const bool arrives = isUnderWay_ & isFree;
    const bool isStart = starts(here);
    const bool goesOn = !ends(here);
    last_ = here.word;
    isUnderWay_ = (arrives & goesOn) | isStart;
    return reach(arrives & stepExists, cell, here);
  }

 private:
  Window& window_;
  const Cell* cells_;
  Mark* marks_;
  Cell closing_;
  Element along_;
  int side_;
  int level_;
  Cell last_ = 0;
  bool isUnderWay_ = false;
};

/// Mikami and Tabuchi's search. The source and the target take turns to grow a level: vias from
/// every cell of their last level, then columns and rows across its lines and from those vias. The
/// first step that meets the other side has found the fewest bends, where a via counts as one, and
/// leaves the meeting in `window.best`.
template <class Team, class Watch>
class ClassicProbes {
 public:
  MIKAMI_HD ClassicProbes(const Team& team, Window& window, const Strategy& strategy, Watch& watch)
      : team_(team), window_(window), watch_(watch), lines_(team, window, strategy, watch) {}

  MIKAMI_HD void run() {
    seed();
    MIKAMI_ROLLED
    for (int turn = 0; turn < 2 * kMostLevels && grow(turn % 2, turn / 2); ++turn) {
    }
    team_.sync();
  }

 private:
  using Probe = ClassicProbe<Team>;

  // Each side has three sets of the cells that it marked last. The columns of a level write the set
  // that they have just taken, which the rows of the level before wrote, and the other way round.
  static constexpr int kSetsPerSide = 3;
  MIKAMI_HD static int byColumns(int side, int level) { return kSetsPerSide * side + (level & 1); }
  MIKAMI_HD static int byRows(int side, int level) { return byColumns(side, level + 1); }
  MIKAMI_HD static int byVias(int side) { return kSetsPerSide * side + 2; }

  [[nodiscard]] MIKAMI_HD Mark* marks() const { return inWindow(team_, window_.labels); }

  /// Follows up the mark of a start, which took the cell unless a side had it `before`.
  template <class OnNew>
  MIKAMI_HD void start(int index, Mark before, int side, int level, OnNew onNew) const {
    watch_.race(before != mark::kNone);
    watch_.touch(2);
    if (before == mark::kNone) onNew();
    if (mark::isOf(before, 1 - side)) Probe::meet(window_, index, level + mark::levelOf(before));
  }

  MIKAMI_HD void startEnd(int index, int side) const {
    // No `Contest`: of the source and the target, one must learn of the other.
    const Mark before = Team::Shared::min(marks()[index], mark::startOf(side, 0));
    start(index, before, side, 0, [&] { lines_.addCell(byVias(side), window_.placeOf(index)); });
  }

  MIKAMI_HD void seed() const {
    lines_.clear();
    team_.sync();
    const Cell* cells = inGlobalMemory(window_.cells);
    Mark* all = marks();
    const auto clear = [&](int first) {
      setQuad(all + first, mark::kNone);
      watch_.touch(2 * kCellsPerQuad);
    };
    forEachEnd(team_, window_, clear, [&](int i) {
      if ((cells[i] & cell::kSourceLine) != 0) startEnd(i, mark::kSource);
      if ((cells[i] & cell::kTargetLine) != 0) startEnd(i, mark::kTarget);
    });
    team_.sync();
    MIKAMI_ROLLED
    for (const int i : share(team_, window_.gateCount)) {
      const Gate& gate = window_.gates[i];
      if (!gate.isContested) startEnd(gate.cell, gate.isTarget ? mark::kTarget : mark::kSource);
    }
    team_.sync();
    watch_.afterStep(ProbeStep::kSeed);
  }

  /// Like `LineSets::take`, but false once the sides have met. The barrier in it keeps the next
  /// step from writing the meeting before all have read it.
  MIKAMI_HD bool goesOn(Element along, uint32_t from, uint32_t spent, bool& hasLines) {
    const bool hasMet = window_.best != kNoArrival;
    hasLines = lines_.take(along, from, spent) || hasLines;
    return !hasMet;
  }

  /// Returns false if the search is over: the sides have met, or this one has nowhere to go.
  MIKAMI_HD bool grow(int side, int level) {
    const int vias = byVias(side);
    bool hasLines = false;
    if (level > 0) {
      const uint32_t last = setsOf(byColumns(side, level), byRows(side, level), vias);
      if (!goesOn(Element::kEast, last, setsOf(vias), hasLines) || !hasLines) return false;
      lines_.followVias(
          LineSets<Team>::kTaken, [=](Mark word) { return mark::isAt(word, side, level - 1); },
          [&](const Line& row) { return viaTrier(row, side, level); });
    }
    MIKAMI_ROLLED
    for (int turn = 0; turn < 2; ++turn) {
      const Element along = turn == 0 ? Element::kNorth : Element::kEast;
      const int set = turn == 0 ? byColumns(side, level) : byRows(side, level);
      if (!goesOn(along, setsOf(set, vias), setsOf(set), hasLines)) return false;
      if (turn == 0 && team_.leads()) watch_.beginLevel();
      lines_.probe(along, set,
                   [&](const Line&) { return Probe(team_, window_, along, side, level); });
    }
    return hasLines;
  }

  /// What to call on a column of the row to start lines above and below it.
  [[nodiscard]] MIKAMI_HD auto viaTrier(const Line& row, int side, int level) const {
    return [this, side, level, cells = inGlobalMemory(window_.cells), words = marks(),
            first = row.first, closingUp = closingBits(window_, Element::kUp),
            closingDown = closingBits(window_, Element::kDown),
            down = lines_.viasFrom(row, Move::kDown, byVias(side)),
            up = lines_.viasFrom(row, Move::kUp, byVias(side))](int column) {
      const int below = down.columnAt(column);
      const int above = up.columnAt(column);
      // All is read before anything is written, so that the loads wait for memory together.
      const Cell here = cells[first + column];
      const Cell lower = below >= 0 ? cells[down.first + below] : 0;
      const Cell upper = above >= 0 ? cells[up.first + above] : 0;
      const auto lowerMark =
          below >= 0 ? Contest<Team>(words[down.first + below]) : Contest<Team>();
      const auto upperMark = above >= 0 ? Contest<Team>(words[up.first + above]) : Contest<Team>();
      const Mark own = mark::startOf(side, level);
      watch_.touch(2);
      if (below >= 0 && isViaOpen(lower, here, closingUp, closingDown)) {
        start(down.first + below, lowerMark.enter(own), side, level, [&] { down.addCell(below); });
      }
      if (above >= 0 && isViaOpen(here, upper, closingUp, closingDown)) {
        start(up.first + above, upperMark.enter(own), side, level, [&] { up.addCell(above); });
      }
    };
  }

  const Team& team_;
  Window& window_;
  Watch& watch_;
  LineQueue<Team, Watch> lines_;
};

template <class Team, class Watch = Unwatched>
MIKAMI_HD void probeClassic(const Team& team, Window& window, const Strategy& strategy,
                            Watch&& watch = {}) {
  ClassicProbes<Team, std::remove_reference_t<Watch>>(team, window, strategy, watch).run();
}

}  // namespace mikami
