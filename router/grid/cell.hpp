#pragma once

#include <cstdint>

#include "router/model/host_device.hpp"

namespace mikami {

/// The 32-bit word of one grid cell. `docs/cell-word.md` explains it.
///
///     bits  0-4   pressure on the wire to the next cell east
///     bits  5-9   pressure on the wire to the next cell north
///     bits 10-14  pressure on the cut and lower pad of the via up
///     bits 15-19  pressure on the upper pad of the via down
///     bits 20-24  congestion history
///     bits 25-26  flaw history
///     bit  27     within the net's guide            |
///     bit  28     on a line of the source           |  only in a search's own
///     bit  29     on a line of the target           |  copy of the cells
///     bit  30     that line runs vertically         |
///     bit  31     a pin can be entered from here    |
using Cell = uint32_t;

/// The pieces of metal that a path can use at a cell.
enum class Element : uint8_t { kEast, kNorth, kUp, kDown };
inline constexpr int kElementCount = 4;

namespace cell {

inline constexpr uint32_t kPressureBits = 5;
/// A pressure that stands for a fixed shape: no path may use the element.
inline constexpr uint32_t kBlocked = 31;
/// A pressure that has lost count, and stays, so that no counter carries into its neighbour. It
/// also marks where a fixed shape may break a rule, depending on the rest of the route.
inline constexpr uint32_t kSaturated = 30;

inline constexpr uint32_t kHistoryShift = 20;
inline constexpr uint32_t kMaxHistory = 31;
inline constexpr uint32_t kFlawShift = 25;
inline constexpr uint32_t kMaxFlaws = 3;

inline constexpr Cell kInGuide = 1U << 27U;
inline constexpr Cell kSourceLine = 1U << 28U;
inline constexpr Cell kTargetLine = 1U << 29U;
inline constexpr Cell kLineIsVertical = 1U << 30U;
inline constexpr Cell kPinGate = 1U << 31U;

/// The lowest bit of an element's pressure. A sum of these names a set of elements.
MIKAMI_HD constexpr Cell unit(Element element) {
  return 1U << (kPressureBits * static_cast<uint32_t>(element));
}

/// The number of routed shapes that the element would break a rule against, or `kBlocked`.
MIKAMI_HD constexpr uint32_t pressure(Cell word, Element element) {
  return (word >> (kPressureBits * static_cast<uint32_t>(element))) & kBlocked;
}

/// How often nets have fought over the cell.
MIKAMI_HD constexpr uint32_t history(Cell word) { return (word >> kHistoryShift) & kMaxHistory; }

/// How often a rule was broken here that pressure does not show.
MIKAMI_HD constexpr uint32_t flaws(Cell word) { return (word >> kFlawShift) & kMaxFlaws; }

/// Those of the elements whose pressure is still a count: not all of its upper four bits are set.
MIKAMI_HD constexpr Cell counted(Cell word, Cell elements) {
  return elements & ~((word >> 1U) & (word >> 2U) & (word >> 3U) & (word >> 4U));
}

MIKAMI_HD constexpr Cell pressed(Cell word, Cell elements) {
  return word + counted(word, elements);
}
MIKAMI_HD constexpr Cell relieved(Cell word, Cell elements) {
  return word - counted(word, elements);
}
/// The bits that block the elements.
MIKAMI_HD constexpr Cell blocking(Cell elements) { return elements * kBlocked; }
MIKAMI_HD constexpr Cell saturating(Cell elements) { return elements * kSaturated; }

/// A full history falls back by half. Where all choices are full, they would otherwise look alike
/// for ever.
MIKAMI_HD constexpr Cell withMoreHistory(Cell word, bool isFlaw) {
  word = history(word) < kMaxHistory ? word + (1U << kHistoryShift)
                                     : word - (kMaxHistory / 2 << kHistoryShift);
  if (isFlaw && flaws(word) < kMaxFlaws) word += 1U << kFlawShift;
  return word;
}

}  // namespace cell
}  // namespace mikami
