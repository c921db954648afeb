#pragma once

#include <cstdint>

#include "router/parallel/atomics.hpp"

namespace mikami {

enum class ProbeStep : uint8_t { kSeed, kColumns, kRows, kVias };

/// What line probes tell a watcher. Each member of a team has its own. This one compiles to
/// nothing, and is the one that routes.
struct Unwatched {
  /// The whole team has finished a step.
  MIKAMI_HD static void afterStep(ProbeStep /*step*/) {}
  MIKAMI_HD static void beginLevel() {}
  MIKAMI_HD static void beginLine() {}
  /// This lane takes a turn of a probe, in which it visits so many cells.
  MIKAMI_HD static void visit(int /*cells*/) {}
  /// It reads or writes so many words of cells and labels.
  MIKAMI_HD static void touch(int /*words*/) {}
  /// It updates a label atomically. Contested means that another probe got there first.
  MIKAMI_HD static void race(bool /*isContested*/) {}
};

/// The work of any number of searches.
struct SearchCounts {
  uint64_t levels = 0;
  uint64_t lines = 0;
  uint64_t cells = 0;  ///< Visits by probes; a sweep of a line visits each cell in both directions.
  uint64_t words = 0;
  uint64_t atomics = 0;
  uint64_t contestedAtomics = 0;
  uint64_t laneTurns = 0;  ///< In which a lane had cells to visit.
  uint64_t warpTurns = 0;
  uint64_t globalWords = 0;  ///< Those of `words` that lay in a GPU's global memory.

  MIKAMI_HD void addAtomicallyTo(SearchCounts& total) const {
    using Counts = SearchCounts;
    for (const auto count : {&Counts::levels, &Counts::lines, &Counts::cells, &Counts::words,
                             &Counts::atomics, &Counts::contestedAtomics, &Counts::laneTurns,
                             &Counts::warpTurns, &Counts::globalWords}) {
      if (this->*count != 0) Atomic::add(total.*count, this->*count);
    }
  }
};

struct CountingWatch : Unwatched {
  SearchCounts counts;

  MIKAMI_HD void beginLevel() { ++counts.levels; }
  MIKAMI_HD void beginLine() { ++counts.lines; }
  MIKAMI_HD void visit(int cells) {
    counts.cells += cells;
    counts.laneTurns += cells > 0 ? 1 : 0;
#ifdef __CUDA_ARCH__
    const unsigned lanesBefore = (1U << (threadIdx.x % warpSize)) - 1;
    counts.warpTurns += (__activemask() & lanesBefore) == 0 ? 1 : 0;
#endif
  }
  MIKAMI_HD void touch(int words) { counts.words += words; }
  MIKAMI_HD void race(bool isContested) {
    ++counts.atomics;
    counts.contestedAtomics += isContested ? 1 : 0;
  }
};

}  // namespace mikami
