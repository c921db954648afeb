#pragma once

#include "router/search/window.hpp"

namespace mikami {

/// The 32-bit word that the classic search keeps for a cell, in the place of its label.
///
///     bit  0      it is on a horizontal line of its level
///     bit  1      it is on a vertical one
///     bit  2      lines start here: it is an end of the connection, or under a via
///     bit  3      the side: 0 for the source, 1 for the target
///     bits 4-30   the level: the fewest bends and vias from that side
///     bit  31     no side has it
///
/// A lower level makes a lower word, so an atomic minimum settles a race for a cell.
using Mark = uint32_t;

namespace mark {

inline constexpr Mark kHorizontal = 1;
inline constexpr Mark kVertical = 2;
inline constexpr Mark kStart = 4;
inline constexpr uint32_t kSideShift = 3;
inline constexpr uint32_t kLevelShift = 4;
inline constexpr Mark kNoSide = 1U << 31U;
inline constexpr Mark kNone = ~0U;

inline constexpr int kSource = 0;
inline constexpr int kTarget = 1;

MIKAMI_HD constexpr Mark of(int side, int level) {
  return level << kLevelShift | side << kSideShift;
}
MIKAMI_HD constexpr Mark startOf(int side, int level) {
  return of(side, level) | kStart | kHorizontal | kVertical;
}
MIKAMI_HD constexpr Mark direction(Element along) {
  return along == Element::kEast ? kHorizontal : kVertical;
}
MIKAMI_HD constexpr int sideOf(Mark word) { return static_cast<int>(word >> kSideShift & 1U); }
MIKAMI_HD constexpr int levelOf(Mark word) { return static_cast<int>(word >> kLevelShift); }
MIKAMI_HD constexpr bool isOf(Mark word, int side) {
  return (word & (kNoSide | of(1, 0))) == of(side, 0);
}
MIKAMI_HD constexpr bool isAt(Mark word, int side, int level) {
  return word >> kSideShift == of(side, level) >> kSideShift;
}

/// The level of the line through a marked cell: its own, or one more if that takes a bend.
MIKAMI_HD constexpr int lineLevel(Mark word, Element along) {
  return levelOf(word) + ((word & direction(along)) != 0 ? 0 : 1);
}

/// True if a line of this side, level and direction starts at the cell.
MIKAMI_HD constexpr bool startsLine(Mark word, int side, int level, Element along) {
  const Mark across = direction(along) ^ (kHorizontal | kVertical);
  const Mark start = startOf(side, level);
  return (word == start) | (word == (level > 0 ? of(side, level - 1) | across : start));
}

/// Once the search is over, each corner of the path points to the next.
MIKAMI_HD constexpr Mark linkTo(int cell) { return kNoSide | static_cast<Mark>(cell); }
MIKAMI_HD constexpr int linkedCell(Mark word) { return static_cast<int>(word & ~kNoSide); }

}  // namespace mark

// The classic search knows no prices. To it, all that another net or a fixed shape presses on is a
// wall, and so is a place where a rule was broken.

/// The bits of the lower cell of a step that close the element, beside those of `isOpen`.
MIKAMI_HD inline Cell closingBits(const Window& window, Element element) {
  return window.isPlain() ? 0 : cell::blocking(cell::unit(element));
}
MIKAMI_HD constexpr bool isOpen(Cell low, Cell high, Cell closing) {
  return ((low & closing) | cell::flaws(low | high)) == 0;
}

MIKAMI_HD constexpr bool isViaOpen(Cell low, Cell high, Cell closingUp, Cell closingDown) {
  return isOpen(low, high, closingUp) && (high & closingDown) == 0;
}

/// Finds the place where a move leads, if it is open. `cells` are the window's.
MIKAMI_HD inline bool leadsOpenly(const Window& window, const Cell* cells, Place from, Move move,
                                  Place& to) {
  const Cell here = cells[window.indexOf(from)];
  if (!window.leads(from, move, to)) return false;
  const Cell there = cells[window.indexOf(to)];
  const bool rises = (static_cast<int>(move) & 1) != 0;
  const Cell high = rises ? there : here;
  const Element element = elementOf(move);
  return isViaOpen(rises ? here : there, high, closingBits(window, element),
                   element == Element::kUp ? closingBits(window, Element::kDown) : 0);
}

/// Where the two sides meet, as an arrival. Of meetings with equally few bends, the one nearest to
/// the target is least, which keeps the path away from the window's edge.
inline constexpr uint32_t kNearnessBits = 10;
MIKAMI_HD inline Arrival meetingAt(const Window& window, int index, int bends) {
  const Point at = window.pointOf(window.placeOf(index));
  const Cost left = window.leftInX(at.x) + window.leftInY(at.y);
  const Cost nearness = std::min(left >> window.costs.grainBits, (1U << kNearnessBits) - 1);
  return arrivalOf(static_cast<Cost>(bends) << kNearnessBits | nearness, index);
}
MIKAMI_HD constexpr int bendsOf(Arrival meeting) {
  return static_cast<int>(arrivalCost(meeting) >> kNearnessBits);
}
/// Each side gives up after this many levels, so that a meeting stays below `kNoArrival`.
inline constexpr int kMostLevels = (kUnreachable >> kNearnessBits) / 2;

}  // namespace mikami
