#pragma once

#include <array>

#include "router/search/window_memory.hpp"

// A line, and the thread-level probe along it. What a probe does at a cell is up to its rule:
// `CostProbe` or `ClassicProbe`.

namespace mikami {

/// The cells whose loads one thread has in flight. More are mostly beyond where the probe ends,
/// which pays only where each turn waits long for its labels.
template <class Team>
inline constexpr int kCellsPerTurnOf = IsInGlobalMemory<Team> ? 12 : 6;

/// One row or column of a window.
struct Line {
  Element along;  ///< `kEast` for a row and `kNorth` for a column.
  int layer;
  int number;  ///< Within its layer.
  int first;   ///< The index of its first cell.
  int stride;
  int count;
  const uint32_t* starts;  ///< A bit for each cell; a probe can start only where it is set.
  uint32_t* crossings;     ///< A bit for each cell, to set where the probe changes it.

  [[nodiscard]] MIKAMI_HD int cell(int i) const { return first + i * stride; }
  [[nodiscard]] MIKAMI_HD bool has(int i) const {
    return static_cast<uint32_t>(i) < static_cast<uint32_t>(count);
  }
  [[nodiscard]] MIKAMI_HD bool startsAt(uint32_t i) const {
    return (starts[i / kLinesPerWord] >> i % kLinesPerWord & 1U) != 0;
  }

  /// The first cell from `i` on, forward or back, where a probe can start; else one past the end.
  [[nodiscard]] MIKAMI_HD int nextStart(int i, bool forward) const {
    while (has(i)) {
      const uint32_t word = starts[static_cast<uint32_t>(i) / kLinesPerWord];
      const int passed = (forward ? i : ~i) & (kLinesPerWord - 1);
      const uint32_t ahead = (forward ? word : reversedBits(word)) >> passed;
      const int steps = ahead != 0 ? lowestBit(ahead) : kLinesPerWord - passed;
      i += forward ? steps : -steps;
      if (ahead != 0) break;
    }
    return i;
  }
};

/// One thread carries a probe along the line, forward or back. Returns whether it changed a cell.
/// All threads of a group call it together, those with no line on one of no cells. They read and
/// write in step, since another may have the same line in the other direction.
template <class Team, class Rule, class Watch>
MIKAMI_HD bool probeByThread(const Team& team, const Line& line, bool forward, Rule& rule,
                             Watch& watch) {
  constexpr int kCellsPerTurn = kCellsPerTurnOf<Team>;
  constexpr int kLast = kCellsPerTurn - 1;
  const int way = forward ? 1 : -1;
  bool hasChanged = false;
  bool isUnderWay = false;
  for (int origin = forward ? 0 : line.count - 1;; origin += way * kCellsPerTurn) {
    if (!isUnderWay) {
      rule.drop();
      origin = line.nextStart(origin, forward);
    }
    const bool goesOn = line.has(origin);
    if (!team.group().any(goesOn)) return hasChanged;
    // Past the end of the line, its last cell is read again, so that a turn has no branches.
    const int last = std::min(forward ? line.count - 1 - origin : origin, int{kLast});
    std::array<typename Rule::Sample, kCellsPerTurn> samples{};
    for (int k = 0; k < kCellsPerTurn && goesOn; ++k) {
      samples[k] = rule.sample(line, origin + way * std::min(k, last));
    }
    team.group().sync();
    if (!goesOn) continue;
    watch.visit(last + 1);
    watch.touch((last + 1) * Rule::kWordsPerSample);
    uint32_t changed = 0;
    for (int k = 0; k < kCellsPerTurn; ++k) {
      const bool changes = rule.enter(forward, k <= last, line.cell(origin + way * k), samples[k]);
      changed |= changes ? 1U << k : 0;
      watch.touch(changes ? 1 : 0);
    }
    isUnderWay = rule.isUnderWay() || line.startsAt(origin + way * last);
    if (changed == 0) continue;
    const uint32_t lowest = forward ? origin : origin - last;
    if (!forward) changed = reversedBits(changed) >> (kLinesPerWord - 1 - last);
    const uint64_t bits = uint64_t{changed} << lowest % kLinesPerWord;
    uint32_t* words = line.crossings + lowest / kLinesPerWord;
    Team::Shared::setBits(words[0], static_cast<uint32_t>(bits));
    if (const uint32_t more = bits >> kLinesPerWord; more != 0)
      Team::Shared::setBits(words[1], more);
    hasChanged = true;
  }
}

}  // namespace mikami
