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
    if constexpr (HasWarps<Team>) {
      takesWarps(along, std::invoke_result_t<RuleFor, Line>::kMostLinesPerWarp)
          ? probeByWarps(along, changes, ruleFor)
          : probeByThreads(along, changes, ruleFor);
    } else {
      probeByThreads(along, changes, ruleFor);
    }
    team_.sync();
    watch_.afterStep(along == Element::kEast ? ProbeStep::kRows : ProbeStep::kColumns);
  }

  /// Calls `visitorFor(row)(column)` on the cells of the rows whose label passes `test`. It looks
  /// near the columns that were taken or are in the set `moreColumns`. Even and odd layers take
  /// turns, so that no label is read while a via lowers it.
  template <class Test, class VisitorFor>
  MIKAMI_HD void followVias(int moreColumns, Test test, VisitorFor visitorFor) const {
    const int groups = team_.size() / kLanesPerRow;
    MIKAMI_ROLLED
    for (int parity = 0; parity < 2; ++parity) {
      const IndexRange entries = this->onLayers(parity);
      // While lanes are to spare, long rows are split.
      const bool splits = HasWarps<Team> && window_.layers[0].width >= kSplitRow &&
                          entries.size() << kSplitBits <= groups;
      const int splitBits = splits ? kSplitBits : 0;
      const int parts = entries.size() << splitBits;
      const int inGroup = team_.group().lane() / kLanesPerRow;
      MIKAMI_ROLLED
      for (int k = team_.lane() / kLanesPerRow; k - inGroup < parts; k += groups) {
        const auto entry = (*this)[entries.first + (std::min(k, parts - 1) >> splitBits)];
        Line row = lineOf(Element::kEast, entry, moreColumns);
        row.count = k < parts && !entry.isIdle ? row.count : 0;
        scanRow(row, k & ((1 << splitBits) - 1), 1 << splitBits, test, visitorFor);
      }
      team_.sync();
    }
    watch_.afterStep(ProbeStep::kVias);
  }

 private:
  /// Few cells of a row have vias to follow. A lane looks at several, so that it more often finds
  /// one; and eight lanes still read a whole sector of memory.
  static constexpr int kLanesPerRow = HasWarps<Team> ? 8 : 1;
  /// A row of this many cells may have the lanes of a whole warp, eight for every fourth word.
  static constexpr int kSplitRow = 96;
  static constexpr int kSplitBits = 2;
  /// In global memory, warps take the rows if their number times the rows' length is this or more.
  static constexpr int kLongRowsTimesWarps = 512;

  [[nodiscard]] MIKAMI_HD bool takesWarps(Element along, int mostLinesPerWarp) const {
    const bool isRow = along == Element::kEast;
    if (rows_ != RowMapping::kAdaptive) return isRow && rows_ == RowMapping::kWarp;
    // Threads on neighbouring rows would each read a cache line of their own.
    return (isRow && !Team::kIsInSharedMemory &&
            window_.layers[0].width * team_.groupCount() >= kLongRowsTimesWarps) ||
           this->count() <= mostLinesPerWarp * team_.groupCount();
  }

  [[nodiscard]] MIKAMI_HD bool isToProbe(Element along, typename Sets::Entry entry) const {
    const WindowLayer& layer = window_.layers[entry.layer];
    return !entry.isIdle && (along == Element::kEast ? layer.eastRate : layer.northRate) != 0;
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

  /// Two neighbouring lanes take a line, one in each direction.
  template <class RuleFor>
  MIKAMI_HD void probeByThreads(Element along, int changes, RuleFor ruleFor) const {
    const int probes = 2 * this->count();
    MIKAMI_ROLLED
    for (int i = team_.lane(); i - team_.group().lane() < probes; i += team_.size()) {
      const typename Sets::Entry entry = (*this)[std::min(i, probes - 1) / 2];
      const bool hasLine = i < probes && isToProbe(along, entry);
      if (!team_.group().any(hasLine)) continue;
      const bool forward = i % 2 == 0;
      Line line = lineOf(along, entry, changes);
      line.count = hasLine ? line.count : 0;
      auto rule = ruleFor(line);
      if (hasLine && forward) watch_.beginLine();
      if (probeByThread(team_, line, forward, rule, watch_)) {
        this->addLine(changes, along, line.layer, line.number);
      }
    }
  }

  template <class RuleFor>
  MIKAMI_HD void probeByWarps(Element along, int changes, RuleFor ruleFor) const {
    const bool reports = team_.group().leads();
    MIKAMI_ROLLED
    for (const int i : groupShare(team_, this->count())) {
      const typename Sets::Entry entry = (*this)[i];
      if (!isToProbe(along, entry)) continue;
      const Line line = lineOf(along, entry, changes);
      if (reports) watch_.beginLine();
      if (along == Element::kEast) {
        const Strided own = share(team_.group(), inCacheLines(line.count) / kCellsPerCacheLine);
        fetchAhead<Team>(window_.cells + line.first, own);
        fetchAhead<Team>(window_.labels + line.first, own);
      }
      if (team_.probe(line, ruleFor(line), watch_) && reports) {
        this->addLine(changes, along, line.layer, line.number);
      }
    }
  }

  /// All lanes of a group call it together, and keep in step, so that their visits overlap.
  template <class Test, class VisitorFor>
  MIKAMI_HD void scanRow(const Line& row, int firstWord, int wordStep, Test test,
                         VisitorFor visitorFor) const {
    constexpr int kCellsPerLane = kLinesPerWord / kLanesPerRow;
    const auto columnOf = [&](int bit) {
      return (firstWord + bit / kCellsPerLane * wordStep) * kLinesPerWord +
             bit % kCellsPerLane * kLanesPerRow + team_.lane() % kLanesPerRow;
    };
    const Label* labels = inWindow(team_, window_.labels) + row.first;
    const auto group = team_.group();
    fetchAhead<Team>(labels, {team_.lane() % kLanesPerRow,
                              inCacheLines(row.count) / kCellsPerCacheLine, kLanesPerRow});
    MIKAMI_ROLLED
    for (; group.any(firstWord * kLinesPerWord < row.count); firstWord += kLanesPerRow * wordStep) {
      uint32_t passed = 0;
      MIKAMI_ROLLED
      for (int bit = 0, word = firstWord; bit < kLinesPerWord && word * kLinesPerWord < row.count;
           bit += kCellsPerLane, word += wordStep) {
        if ((row.starts[word] | row.crossings[word]) == 0) continue;
        const int first = word * kLinesPerWord + team_.lane() % kLanesPerRow;
        for (int k = 0; k < kCellsPerLane; ++k) {
          const bool isInRow = first + k * kLanesPerRow < row.count;
          const Label label = isInRow ? labels[first + k * kLanesPerRow] : 0;
          passed |= (isInRow && test(label) ? 1U : 0U) << (bit + k);
          watch_.touch(isInRow ? 1 : 0);
        }
      }
      if (!group.any(passed != 0)) continue;
      const auto visit = visitorFor(row);
      do {
        if (passed != 0) visit(columnOf(lowestBit(passed)));
        passed &= passed - 1;
      } while (group.any(passed != 0));
    }
  }

  const Team& team_;
  Window& window_;
  RowMapping rows_;
  Watch& watch_;
};

}  // namespace mikami
