#pragma once

#include <array>

#include "router/search/window.hpp"

// A line, and the thread-level probe along it. What a probe does at a cell is up to its rule:
// `CostProbe` or `ClassicProbe`.

namespace mikami {

/// A team of GPU threads, which also has the warp-level probes of `cuda/warp_probe.cuh`.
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

/// One thread carries a probe along the line in one direction. Returns whether it changed a cell.
template <bool Forward, class Team, class Rule, class Watch>
MIKAMI_HD bool probeByThread(const Line& line, Rule& rule, Watch& watch) {
  const int turns = (line.count + kCellsPerTurn - 1) / kCellsPerTurn;
  bool hasChanged = false;
  bool isUnderWay = false;
  rule.drop();
  for (int done = 0; done < turns; ++done) {
    const int turn = Forward ? done : turns - 1 - done;
    const uint32_t starts = reinterpret_cast<const uint8_t*>(line.starts)[turn];
    if (starts == 0 && !isUnderWay) {
      rule.drop();
      continue;
    }
    const int first = turn * kCellsPerTurn;
    const int count = std::min(line.count - first, int{kCellsPerTurn});
    watch.visit(count);
    watch.touch(count * Rule::kWordsPerSample);
    // Past the end of the line, its last cell is read again, so that a turn has no branches.
    std::array<typename Rule::Sample, kCellsPerTurn> samples;
    for (int k = 0; k < kCellsPerTurn; ++k) {
      samples[k] = rule.sample(line, first + std::min(k, count - 1));
    }
    uint32_t changed = 0;
    for (int step = 0; step < kCellsPerTurn; ++step) {
      const int k = Forward ? step : kCellsPerTurn - 1 - step;
      const int cell = line.cell(first + k);
      const bool stepExists = k + (Forward ? 0 : 1) < line.count - first;
      const bool changes = rule.template enter<Forward>(stepExists, cell, samples[k]);
      changed |= changes ? 1U << k : 0;
      watch.touch(changes ? 1 : 0);
    }
    isUnderWay = rule.isUnderWay() || (starts & (Forward ? 1U << (kCellsPerTurn - 1) : 1U)) != 0;
    if (changed == 0) continue;
    Team::Shared::setBits(line.crossings[first / kLinesPerWord], changed << first % kLinesPerWord);
    hasChanged = true;
  }
  return hasChanged;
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
