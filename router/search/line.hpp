#pragma once

#include <array>

#include "router/parallel/bits.hpp"
#include "router/search/window.hpp"

// A line, and the thread-level probe along it. What a probe does at a cell is up to its rule:
// `CostProbe` or `ClassicProbe`.

namespace mikami {

/// A team of GPU threads, which also has the warp-level probes of `cuda/`.
template <class Team>
concept HasWarps = Team::kHasWarps;

/// A pointer into a window. A GPU's team can tell the compiler that it is to shared memory.
template <class Team, class T>
MIKAMI_HD T* inWindow(const Team& team, T* pointer) {
  if constexpr (HasWarps<Team>) pointer = team.narrowed(pointer);
  return pointer;
}

/// The cells whose loads one thread has in flight; also the bits of one byte of a set of lines.
inline constexpr int kCellsPerTurn = 8;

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
};

/// One thread carries a probe along the line, forward or back. Returns whether it changed a cell.
/// All threads of a group call it together, those with no line on one of no cells. They read and
/// write in step, since another may have the same line in the other direction.
template <class Team, class Rule, class Watch>
MIKAMI_HD bool probeByThread(const Team& team, const Line& line, bool forward, Rule& rule,
                             Watch& watch) {
  const uint32_t turns = (line.count + kCellsPerTurn - 1) / kCellsPerTurn;
  const auto* starts = reinterpret_cast<const uint8_t*>(line.starts);
  const int way = forward ? 1 : -1;
  bool hasChanged = false;
  bool isUnderWay = false;
  for (uint32_t turn = forward ? 0 : turns - 1;; turn += way) {
    if (!isUnderWay) {
      rule.drop();
      while (turn < turns && starts[turn] == 0) turn += way;
    }
    if (!team.group().any(turn < turns)) return hasChanged;
    const int first = static_cast<int>(turn) * kCellsPerTurn;
    const int origin = forward ? first : first + kCellsPerTurn - 1;
    // Past the end of the line, its last cell is read again, so that a turn has no branches.
    std::array<typename Rule::Sample, kCellsPerTurn> samples{};
    for (int k = 0; k < kCellsPerTurn && turn < turns; ++k) {
      samples[k] = rule.sample(line, std::min(origin + way * k, line.count - 1));
    }
    team.group().sync();
    if (turn >= turns) continue;
    const int count = std::min(line.count - first, int{kCellsPerTurn});
    watch.visit(count);
    watch.touch(count * Rule::kWordsPerSample);
    uint32_t changed = 0;
    for (int k = 0; k < kCellsPerTurn; ++k) {
      const int i = origin + way * k;
      const bool stepExists = i < line.count - (forward ? 0 : 1);
      const bool changes = rule.enter(forward, stepExists, line.cell(i), samples[k]);
      changed |= changes ? 1U << (i - first) : 0;
      watch.touch(changes ? 1 : 0);
    }
    const uint32_t lastCell = forward ? 1U << (kCellsPerTurn - 1) : 1U;
    isUnderWay = rule.isUnderWay() || (starts[turn] & lastCell) != 0;
    if (changed == 0) continue;
    Team::Shared::setBits(line.crossings[first / kLinesPerWord], changed << first % kLinesPerWord);
    hasChanged = true;
  }
}

/// Calls `clear(index)` on this member's share of the cells, and then `visit(index)` on those that
/// lie on the source or the target.
template <class Team, class Clear, class Visit>
MIKAMI_HD void forEachEnd(const Team& team, const Window& window, Clear clear, Visit visit) {
  const Cell* cells = inWindow(team, window.cells);
  const int count = window.cellCount();
  const int step = team.size();
  for (int first = team.lane(); first < count; first += kCellsPerTurn * step) {
    uint32_t ends = 0;
    for (int k = 0; k < kCellsPerTurn; ++k) {
      const Cell word = first + k * step < count ? cells[first + k * step] : 0;
      ends |= (word & (cell::kSourceLine | cell::kTargetLine)) != 0 ? 1U << k : 0;
    }
    for (int k = 0; k < kCellsPerTurn; ++k) {
      if (first + k * step < count) clear(first + k * step);
    }
    for (; ends != 0; ends &= ends - 1) visit(first + lowestBit(ends) * step);
  }
}

/// Calls `use(i, load(i))` on this member's share of [0, count), with several loads in flight.
template <class Team, class Load, class Use>
MIKAMI_HD void forEachLoaded(const Team& team, int count, Load load, Use use) {
  constexpr int kInFlight = 4;
  for (int first = team.lane(); first < count; first += kInFlight * team.size()) {
    std::array<uint32_t, kInFlight> words;
    for (int k = 0; k < kInFlight; ++k)
      words[k] = load(std::min(first + k * team.size(), count - 1));
    for (int k = 0; k < kInFlight; ++k) {
      if (first + k * team.size() < count) use(first + k * team.size(), words[k]);
    }
  }
}

}  // namespace mikami
