#pragma once

#include "router/search/line_sets.hpp"
#include "router/search/watch.hpp"

namespace mikami {

/// Maps the lines that were taken last to a team's lanes, as a strategy says. Both searches run
/// through it, and its members end with a barrier.
template <class Team, class Watch>
class LineQueue : public LineSets<Team> {
  using Sets = LineSets<Team>;

 public:
  MIKAMI_HD LineQueue(const Team& team, Window& window, const Strategy& strategy, Watch& watch)
      : Sets(team, window, strategy.probes),
        team_(team),
        window_(window),
        rows_(strategy.rows),
        watch_(watch) {}

  /// Probes each line with the rule `ruleFor(line)`, and adds the cells that change to a set.
  template <class RuleFor>
  MIKAMI_HD void probe(Element along, int changes, RuleFor ruleFor) const {
    const bool byWarp = takesWarps(along);
    for (const int i : byWarp ? groupShare(team_, this->count()) : share(team_, this->count())) {
      const typename Sets::Entry entry = (*this)[i];
      const WindowLayer& layer = window_.layers[entry.layer];
      if (entry.isIdle || (along == Element::kEast ? layer.eastRate : layer.northRate) == 0)
        continue;
      const Line line = lineOf(along, entry, changes);
      auto rule = ruleFor(line);
      const bool reports = !byWarp || team_.group().leads();
      if (reports) watch_.beginLine();
      if (sweep(line, rule, byWarp) && reports) {
        this->addLine(changes, along, line.layer, line.number);
      }
    }
    team_.sync();
    watch_.afterStep(along == Element::kEast ? ProbeStep::kRows : ProbeStep::kColumns);
  }

  /// Calls `visit(place, index)` on the cells of the rows whose label passes `test`. It looks near
  /// the columns that were taken or are in the set `moreColumns`. Even and odd layers take turns,
  /// so that no label is read while a via lowers it.
  template <class Test, class Visit>
  MIKAMI_HD void followVias(int moreColumns, Test test, Visit visit) const {
    const int rowsAtOnce = team_.size() / kLanesPerRow;
    for (int parity = 0; parity < 2; ++parity) {
      const IndexRange entries = this->onLayers(parity);
      for (int i = entries.first + team_.lane() / kLanesPerRow; i < entries.stop; i += rowsAtOnce) {
        const typename Sets::Entry entry = (*this)[i];
        if (!entry.isIdle) scanRow(lineOf(Element::kEast, entry, moreColumns), test, visit);
      }
      team_.sync();
    }
    watch_.afterStep(ProbeStep::kVias);
  }

 private:
  /// Few cells of a row have vias to follow. A lane looks at several, so that it more often finds
  /// one; and eight lanes still read a whole sector of memory.
  static constexpr int kLanesPerRow = HasWarps<Team> ? 8 : 1;
  /// A warp takes about a quarter of a thread's time for a line.
  static constexpr int kMostLinesPerWarp = 4;
  /// Shorter rows in global memory stay in the cache while their threads run along them.
  static constexpr int kLongRow = 128;

  [[nodiscard]] MIKAMI_HD bool takesWarps(Element along) const {
    if constexpr (HasWarps<Team>) {
      const bool isRow = along == Element::kEast;
      if (rows_ != RowMapping::kAdaptive) return isRow && rows_ == RowMapping::kWarp;
      // Threads on neighbouring rows would each read a cache line of their own.
      return (isRow && !Team::kIsInSharedMemory && window_.layers[0].width >= kLongRow) ||
             this->count() <= kMostLinesPerWarp * team_.groupCount();
    } else {
      return false;
    }
  }

  [[nodiscard]] MIKAMI_HD Line lineOf(Element along, typename Sets::Entry entry, int set) const {
    const WindowLayer& layer = window_.layers[entry.layer];
    const bool isRow = along == Element::kEast;
    const Element across = isRow ? Element::kNorth : Element::kEast;
    return {along,
            entry.layer,
            entry.number,
            layer.firstCell + entry.number * (isRow ? layer.stride : 1),
            isRow ? 1 : layer.stride,
            isRow ? layer.width : layer.height,
            this->bits(Sets::kTaken, across, entry.layer),
            this->bits(set, across, entry.layer)};
  }

  template <class Rule>
  MIKAMI_HD bool sweep(const Line& line, Rule& rule, [[maybe_unused]] bool byWarp) const {
    if constexpr (HasWarps<Team>) {
      if (byWarp) return team_.sweepByWarp(line, rule, watch_);
    }
    const bool changedAhead = probeByThread<true, Team>(line, rule, watch_);
    return probeByThread<false, Team>(line, rule, watch_) || changedAhead;
  }

  template <class Test, class Visit>
  MIKAMI_HD void scanRow(const Line& row, Test test, Visit visit) const {
    const Label* labels = inWindow(team_, window_.labels) + row.first;
    for (int word = 0; word * kLinesPerWord < row.count; ++word) {
      if ((row.starts[word] | row.crossings[word]) == 0) continue;
      const int first = word * kLinesPerWord + team_.lane() % kLanesPerRow;
      uint32_t passed = 0;
      for (int k = 0; k < kLinesPerWord; k += kLanesPerRow) {
        const bool isInRow = first + k < row.count;
        const Label label = isInRow ? labels[first + k] : 0;
        passed |= (isInRow && test(label) ? 1U : 0U) << k;
        watch_.touch(isInRow ? 1 : 0);
      }
      for (; passed != 0; passed &= passed - 1) {
        const int column = first + lowestBit(passed);
        visit(Place{row.layer, column, row.number}, row.first + column);
      }
    }
  }

  const Team& team_;
  Window& window_;
  RowMapping rows_;
  Watch& watch_;
};

}  // namespace mikami
