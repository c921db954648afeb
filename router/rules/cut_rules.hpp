#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// A position in `CutRules::classes`.
enum class CutClassId : int16_t { kNone = -1 };

/// `CUTCLASS name WIDTH width [LENGTH length] [CUTS count]`.
struct CutClass {
  std::string name;
  Coord width = 0;
  Coord length = 0;
  int32_t cuts = 1;  ///< How many cuts it counts as for `MINIMUMCUT`.
};

/// One entry of a `SPACINGTABLE ... CUTCLASS`.
struct CutClassSpacing {
  CutClassId first = CutClassId::kNone;
  CutClassId second = CutClassId::kNone;
  Coord diagonal = 0;
  Coord sideBySide = 0;
};

/// `SPACING space [CENTERTOCENTER] ADJACENTCUTS count WITHIN distance`.
struct AdjacentCutsRule {
  Coord space = 0;
  int32_t count = 0;
  Coord within = 0;
  bool isCentreToCentre = false;
};

/// `ARRAYSPACING CUTSPACING space ARRAYCUTS side SPACING ...`: the spacing in and between arrays
/// of at least `side` by `side` cuts.
struct CutArrayRule {
  Coord space = 0;
  int32_t side = 0;
};

/// `ENCLOSURE` and `EOLENCLOSURE`: how far metal must overhang a cut.
struct EnclosureRule {
  enum class Form : uint8_t {
    kEitherWay,   ///< `first` on two opposite sides, `second` on the other two.
    kEndAndSide,  ///< `first` at the cut's short edges, `second` at its long ones.
    kLineEnd,     ///< `first` at a line end narrower than `width`, `second` on both its sides.
  };
  Form form = Form::kEitherWay;
  Coord first = 0;
  Coord second = 0;
  Coord width = 0;  ///< For the first two forms, the least width of metal that it applies to.
  CutClassId cutClass = CutClassId::kNone;  ///< `kNone` if it applies to all cuts.
  bool isAbove = true;
  bool isBelow = true;
};

/// The rules of a cut layer beyond `BasicRules`. The least spacing of a table is in
/// `BasicRules::spacing`, and only the entries above it are here.
struct CutRules {
  std::vector<CutClass> classes;
  std::vector<CutClassSpacing> classSpacings;
  std::vector<AdjacentCutsRule> adjacentCuts;
  std::vector<CutArrayRule> arrays;
  std::vector<EnclosureRule> enclosures;

  [[nodiscard]] CutClassId classOf(const Box& cut) const {
    for (size_t i = 0; i < classes.size(); ++i) {
      if (classes[i].width == cut.width() && classes[i].length == cut.length()) {
        return static_cast<CutClassId>(i);
      }
    }
    return CutClassId::kNone;
  }
};

}  // namespace mikami
