#pragma once

#include <array>
#include <cstdint>

#include "router/model/geometry.hpp"

namespace mikami {

/// `SPACING space ENDOFLINE width WITHIN within [PARALLELEDGE space WITHIN within [TWOEDGES]]`.
struct EndOfLineRule {
  Coord space = 0;
  Coord width = 0;
  Coord within = 0;
  Coord parallelSpace = 0;
  Coord parallelWithin = 0;
  int32_t parallelEdges = 0;  ///< Sides that need a neighbour before the rule applies.
  Coord endToEndSpace = 0;    ///< `ENDTOEND`: replaces `space` towards another line end; 0 if none.
};

/// `SPACING space RANGE minWidth maxWidth`.
struct RangeRule {
  Coord space = 0;
  Coord minWidth = 0;
  Coord maxWidth = 0;
};

/// The rules of one layer that both the router and the checker apply. Plain data of a fixed
/// size, so that it is copied to the device as it is.
struct BasicRules {
  static constexpr int kMaxTableSide = 16;
  static constexpr int kMaxListed = 8;

  Coord minWidth = 0;
  int64_t minArea = 0;
  Coord spacing = 0;          ///< Edge to edge, whatever the width.
  Coord centreSpacing = 0;    ///< Cuts only: `CENTERTOCENTER`.
  Coord sameNetSpacing = -1;  ///< Replaces larger values within one net; -1 if not given.

  // `SPACINGTABLE PARALLELRUNLENGTH`: a row or column applies above its width or run length.
  int32_t tableRows = 0;
  int32_t tableColumns = 0;
  std::array<Coord, kMaxTableSide> tableWidths{};
  std::array<Coord, kMaxTableSide> tableRunLengths{};
  std::array<std::array<Coord, kMaxTableSide>, kMaxTableSide> table{};

  int32_t rangeCount = 0;
  std::array<RangeRule, kMaxListed> ranges{};
  int32_t endOfLineCount = 0;
  std::array<EndOfLineRule, kMaxListed> endOfLines{};
};

/// The spacing that metal of this width asks of a neighbour that runs beside it for `runLength`.
MIKAMI_HD inline Coord requiredSpacing(const BasicRules& rules, Coord width, Coord runLength) {
  Coord space = rules.spacing;
  if (rules.tableRows > 0) {
    int row = 0;
    MIKAMI_ROLLED
    while (row + 1 < rules.tableRows && width > rules.tableWidths[row + 1]) ++row;
    int column = 0;
    MIKAMI_ROLLED
    while (column + 1 < rules.tableColumns && runLength > rules.tableRunLengths[column + 1]) {
      ++column;
    }
    space = std::max(space, rules.table[row][column]);
  }
  MIKAMI_ROLLED
  for (int i = 0; i < rules.rangeCount; ++i) {
    const RangeRule& range = rules.ranges[i];
    if (range.minWidth <= width && width <= range.maxWidth) space = std::max(space, range.space);
  }
  return space;
}

/// How far two boxes run side by side; negative if they face each other only corner to corner.
MIKAMI_HD constexpr Coord parallelRunLength(const Box& a, const Box& b) {
  return overlap(a, b).length();
}

MIKAMI_HD constexpr bool closerThan(const Box& a, const Box& b, Coord space) {
  return squaredDistance(a, b) < int64_t{space} * space;
}

MIKAMI_HD constexpr bool centresCloserThan(const Box& a, const Box& b, Coord space) {
  const int64_t twiceX = int64_t{a.xlo} + a.xhi - b.xlo - b.xhi;
  const int64_t twiceY = int64_t{a.ylo} + a.yhi - b.ylo - b.yhi;
  return twiceX * twiceX + twiceY * twiceY < 4 * int64_t{space} * space;
}

}  // namespace mikami
