#pragma once

#include <span>
#include <tuple>

#include "router/check/metal/sides.hpp"
#include "router/model/shapes.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {

/// What design rules measure: a maximal rectangle of one owner's merged metal, or one cut.
struct Plate {
  static constexpr uint8_t kAllSides = 0xF;

  Box box;
  int32_t owner = 0;
  int32_t polygon = 0;    ///< Tells apart the owner's separate pieces of metal on the layer.
  int32_t source = -1;    ///< For a fixed plate, a fixed shape of its polygon.
  Coord ruleWidth = -1;   ///< The width that an obstruction counts as; -1 for other metal.
  Coord ownSpacing = -1;  ///< An obstruction's `SPACING`, which replaces the layer's rules.
  LayerId layer = LayerId::kNone;
  /// `kRouted` unless fixed shapes alone fill the plate.
  ShapeKind kind = ShapeKind::kRouted;
  uint8_t convexCorners : 4 = kAllSides;  ///< Those that are corners of the polygon too.
  uint8_t wholeEdges : 4 = kAllSides;     ///< Sides that are edges between two convex corners.

  [[nodiscard]] MIKAMI_HD bool isRouted() const { return kind == ShapeKind::kRouted; }
  [[nodiscard]] MIKAMI_HD bool isObstacle() const {
    return kind == ShapeKind::kObstruction || kind == ShapeKind::kBlockage;
  }
  [[nodiscard]] MIKAMI_HD Coord width() const { return ruleWidth < 0 ? box.width() : ruleWidth; }
  [[nodiscard]] MIKAMI_HD bool isConvex(Side corner) const {
    return (convexCorners & bitOf(corner)) != 0;
  }
  /// True if the side is the end of a line that is narrower than `limit`.
  [[nodiscard]] MIKAMI_HD bool isLineEnd(Side side, Coord limit) const {
    return (wholeEdges & bitOf(side)) != 0 && facing(side, box).dy() < limit;
  }
};

using Plates = RawVector<Plate>;

MIKAMI_HD inline bool inOnePolygon(const Plate& a, const Plate& b) {
  return a.owner == b.owner && a.polygon == b.polygon;
}

/// True if two boxes of metal on one layer conduct: they share more than a corner.
MIKAMI_HD constexpr bool isJoined(const Box& a, const Box& b) {
  return touches(a, b) && overlap(a, b).length() > 0;
}

inline auto sortKey(const Box& b) { return std::tuple(b.xlo, b.ylo, b.xhi, b.yhi); }

/// One connected piece of an owner's metal on one layer.
struct Polygon {
  std::span<const Plate> parts;  ///< What it was merged from: routed shapes and fixed plates.
  std::span<Plate> plates;
  int64_t area = 0;
  bool mayHaveHoles = false;

  [[nodiscard]] bool hasFixedMetal() const { return !std::ranges::all_of(parts, &Plate::isRouted); }
  [[nodiscard]] bool isFixedAt(const Box& box) const {
    return std::ranges::any_of(
        parts, [&](const Plate& part) { return !part.isRouted() && contains(part.box, box); });
  }
  [[nodiscard]] Box extent() const {
    Box all = emptyBox();
    for (const Plate& plate : plates) all = hull(all, plate.box);
    return all;
  }
  /// See `quadrantsFilled`.
  [[nodiscard]] uint8_t quadrantsAt(Point p, bool fixedOnly = false) const {
    uint8_t filled = 0;
    for (const Plate& part : parts) {
      if (!fixedOnly || !part.isRouted()) filled |= quadrantsFilled(part.box, p);
    }
    return filled;
  }
  /// True if the routed plate only lengthens fixed metal that has the same two sides.
  [[nodiscard]] bool lengthensFixed(const Plate& plate, Side across) const {
    return std::ranges::any_of(parts, [&](const Plate& part) {
      return !part.isRouted() && contains(plate.box, part.box) &&
             facing(across, part.box).dx() == facing(across, plate.box).dx();
    });
  }
  /// The first routed part that touches the place, or else the first routed part.
  [[nodiscard]] const Plate& routedPartAt(const Box& place) const {
    const auto there = std::ranges::find_if(
        parts, [&](const Plate& part) { return part.isRouted() && touches(part.box, place); });
    return there != parts.end() ? *there : *std::ranges::find_if(parts, &Plate::isRouted);
  }
};

}  // namespace mikami
