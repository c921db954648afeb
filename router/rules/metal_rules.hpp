#pragma once

#include <cstdint>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// `CORNERSPACING CONVEXCORNER [EXCEPTEOL width] {WIDTH width SPACING space}...`.
struct CornerSpacingRule {
  struct Row {
    Coord width = 0;  ///< A row applies above its width, and the first one always.
    Coord space = 0;
  };
  std::vector<Row> rows;
  Coord exceptEndWidth = 0;  ///< The corners of narrower line ends are exempt.
  bool isEuclidean = false;  ///< `CORNERTOCORNER`; otherwise the larger of x and y counts.

  [[nodiscard]] Coord spaceFor(Coord width) const {
    Coord space = rows.front().space;
    for (const Row& row : rows) {
      if (width > row.width) space = row.space;
    }
    return space;
  }
};

/// `EOLKEEPOUT width EXTENSION backward side forward [CORNERONLY]`.
struct KeepOutRule {
  Coord width = 0;
  Coord backward = 0;
  Coord side = 0;
  Coord forward = 0;
  bool isCornerOnly = false;
};

/// `MINSTEP length [INSIDECORNER | OUTSIDECORNER | STEP] [LENGTHSUM sum] [MAXEDGES count]`.
struct MinStepRule {
  enum class Place : uint8_t { kAny, kInsideCorner, kOutsideCorner, kStep };
  Coord length = 0;
  Place place = Place::kAny;
  Coord maxLengthSum = 0;  ///< A run of short edges may be this long in all,
  int32_t maxEdges = 0;    ///< or have this many.
};

/// `MINIMUMCUT cuts WIDTH width [WITHIN distance] [FROMABOVE | FROMBELOW]`.
struct MinimumCutRule {
  int32_t cuts = 0;
  Coord width = 0;
  Coord within = 0;  ///< 0 if the cuts may lie anywhere between the same two pieces of metal.
  bool fromAbove = true;
  bool fromBelow = true;
};

/// The rules of a routing layer beyond `BasicRules`.
struct MetalRules {
  Coord maxWidth = kMaxCoord;
  int64_t minEnclosedArea = 0;
  bool isRectOnly = false;
  bool isRightWayOnGridOnly = false;
  std::vector<Point> minSizes;    ///< `MINSIZE`: a polygon must hold one of these rectangles.
  std::vector<Coord> widthTable;  ///< The legal widths; any above the last is legal too.
  std::vector<CornerSpacingRule> cornerSpacings;
  std::vector<KeepOutRule> keepOuts;
  std::vector<MinStepRule> minSteps;
  std::vector<MinimumCutRule> minimumCuts;
};

}  // namespace mikami
