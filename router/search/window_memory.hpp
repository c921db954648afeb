#pragma once

#include <algorithm>
#include <array>

#include "router/parallel/bits.hpp"
#include "router/search/window.hpp"

// How probes reach a window's words, wherever those lie.

namespace mikami {

/// A team of GPU threads, which also has the warp-level probes of `cuda/`.
template <class Team>
concept HasWarps = Team::kHasWarps;

template <class Team>
concept IsInGlobalMemory = HasWarps<Team> && !Team::kIsInSharedMemory;

/// The same pointer, in a form from which a GPU's compiler sees where it points.
template <class T>
MIKAMI_HD T* inGlobalMemory(T* pointer) {
#ifdef __CUDA_ARCH__
  return static_cast<T*>(__cvta_global_to_generic(__cvta_generic_to_global(pointer)));
#else
  return pointer;
#endif
}

/// The same for a window's sets of lines, which may lie in shared memory though its labels do not.
template <class Team, class T>
MIKAMI_HD T* inLineMemory(const Team& team, T* pointer) {
  if constexpr (HasWarps<Team>) pointer = team.narrowed(pointer);
  return pointer;
}

/// And for its labels. Its cells always lie in global memory.
template <class Team, class T>
MIKAMI_HD T* inWindow(const Team& team, T* pointer) {
  return IsInGlobalMemory<Team> ? inGlobalMemory(pointer) : inLineMemory(team, pointer);
}

/// A label that probes race for, and settle by an atomic minimum. In global memory the answer to
/// that is slow, so the label is read beforehand, and several probes may believe that they won.
template <class Team>
class Contest {
 public:
  Contest() = default;
  MIKAMI_HD explicit Contest(Label& label) : label_(&label) {
    if constexpr (IsInGlobalMemory<Team>) seen_ = label;
  }

  /// Returns what the label was before.
  [[nodiscard]] MIKAMI_HD Label enter(Label value) const {
    if constexpr (IsInGlobalMemory<Team>) {
      if (value < seen_) Team::Shared::min(*label_, value);
      return seen_;
    } else {
      return Team::Shared::min(*label_, value);
    }
  }

 private:
  Label* label_ = nullptr;
  Label seen_ = 0;
};

/// Has a row of cells or labels fetched all at once, which a probe would wait for piece by piece.
template <class Team>
MIKAMI_HD void fetchAhead([[maybe_unused]] const uint32_t* row,
                          [[maybe_unused]] Strided cacheLines) {
#ifdef __CUDA_ARCH__
  if constexpr (IsInGlobalMemory<Team>) {
    MIKAMI_ROLLED
    for (const int line : cacheLines) {
      asm volatile("prefetch.global.L2 [%0];"
                   :
                   : "l"(__cvta_generic_to_global(row + line * kCellsPerCacheLine)));
    }
  }
#endif
}

using Quad = std::array<uint32_t, kCellsPerQuad>;

MIKAMI_HD inline Quad quadAt(const uint32_t* first) {
#ifdef __CUDA_ARCH__
  const uint4 words = *reinterpret_cast<const uint4*>(first);
  return {words.x, words.y, words.z, words.w};
#else
  return {first[0], first[1], first[2], first[3]};
#endif
}

MIKAMI_HD inline void setQuad(uint32_t* first, uint32_t word) {
#ifdef __CUDA_ARCH__
  *reinterpret_cast<uint4*>(first) = {word, word, word, word};
#else
  std::fill_n(first, kCellsPerQuad, word);
#endif
}

/// On this member's share of the quads of a window, calls `load(first)` with several in flight,
/// then `after(first)`, and then `visit(index)` on the cells whose loaded word passes the test.
template <class Team, class Load, class After, class Test, class Visit>
MIKAMI_HD void scanByQuads(const Team& team, const Window& window, Load load, After after,
                           Test test, Visit visit) {
  constexpr int kInFlight = IsInGlobalMemory<Team> ? 8 : 4;
  const int count = window.cellCount();
  const int step = kCellsPerQuad * team.size();
  MIKAMI_ROLLED
  for (int first = kCellsPerQuad * team.lane(); first < count; first += kInFlight * step) {
    std::array<Quad, kInFlight> quads;
    for (int k = 0; k < kInFlight; ++k)
      quads[k] = load(first + k * step < count ? first + k * step : first);
    uint32_t passed = 0;
    for (int k = 0; k < kInFlight; ++k) {
      if (first + k * step < count) after(first + k * step);
      for (int i = 0; i < kCellsPerQuad; ++i)
        passed |= test(quads[k][i]) ? 1U << (k * kCellsPerQuad + i) : 0;
    }
    MIKAMI_ROLLED
    for (; passed != 0; passed &= passed - 1) {
      const int bit = lowestBit(passed);
      const int index = first + bit / kCellsPerQuad * step + bit % kCellsPerQuad;
      if (index < count) visit(index);
    }
  }
}

/// Calls `clear(first)` on this member's share of the quads, and then `visit(index)` on their cells
/// that lie on the source or the target.
template <class Team, class Clear, class Visit>
MIKAMI_HD void forEachEnd(const Team& team, const Window& window, Clear clear, Visit visit) {
  const Cell* cells = inGlobalMemory(window.cells);
  scanByQuads(
      team, window, [cells](int first) { return quadAt(cells + first); }, clear,
      [](Cell word) { return (word & (cell::kSourceLine | cell::kTargetLine)) != 0; }, visit);
}

}  // namespace mikami
