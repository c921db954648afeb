#include <vector>

#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// The stretches of one side of the plate that are part of the polygon's outline.
std::vector<Box> bareStretches(const Polygon& polygon, const Plate& plate, Side side) {
  const Box box = facing(side, plate.box);
  std::vector<Box> covers;
  for (const Plate& other : polygon.plates) {
    const Box cover = facing(side, other.box);
    if (coversRightEdge(cover, box)) covers.push_back(cover);
  }
  covers.push_back(boxOf(box.high()));
  std::ranges::sort(covers, {}, &Box::ylo);
  std::vector<Box> bare;
  Coord from = box.ylo;
  for (const Box& cover : covers) {
    if (from < cover.ylo) bare.push_back(restored(side, {box.xhi, from, box.xhi, cover.ylo}));
    from = std::max(from, cover.yhi);
  }
  return bare;
}

/// True if the neck lies in fixed metal that is just as thin by itself.
bool isInherited(const Polygon& polygon, const Box& neck, Side side) {
  return std::ranges::any_of(polygon.parts, [&](const Plate& part) {
    return !part.isRouted() && contains(part.box, neck) &&
           facing(side, part.box).dx() == facing(side, neck).dx();
  });
}

/// Every narrow place lies in a thin plate, between bare stretches of two opposite sides. Where
/// those are offset, the neck is diagonal and may be wide enough.
void checkAcross(const Polygon& polygon, const Plate& plate, Side side, Coord minWidth,
                 Markers& markers) {
  const std::vector<Box> farSide = bareStretches(polygon, plate, opposite(side));
  for (const Box& near : bareStretches(polygon, plate, side)) {
    for (const Box& far : farSide) {
      const Box neck = between(near, far);
      if (closerThan(near, far, minWidth) && !isInherited(polygon, neck, side)) {
        markers.add(ViolationKind::kMinWidth, neck, polygon);
      }
    }
  }
}

MIKAMI_HD constexpr bool isShorterThan(const Box& diagonal, Coord limit) {
  return closerThan(boxOf(diagonal.low()), boxOf(diagonal.high()), limit);
}

/// OpenROAD's "non-sufficient metal" is stricter than the width of the outline: two plates that
/// barely overlap need one further plate that holds their overlap and has enough of both.
bool isBridged(const Polygon& polygon, const Box& a, const Box& b, Coord minWidth) {
  return std::ranges::any_of(polygon.plates, [&](const Plate& plate) {
    const Box& bridge = plate.box;
    return bridge.width() >= minWidth && contains(bridge, overlap(a, b)) &&
           !isShorterThan(overlap(bridge, a), minWidth) &&
           !isShorterThan(overlap(bridge, b), minWidth);
  });
}

void checkOverlaps(const Polygon& polygon, const Box& a, Coord minWidth, Markers& markers) {
  for (const Plate& other : polygon.plates) {
    const Box& b = other.box;
    const Box common = overlap(a, b);
    if (!touches(a, b) || b.width() < minWidth || !isShorterThan(common, minWidth)) continue;
    const bool isRoutedThere = std::ranges::any_of(polygon.parts, [&](const Plate& part) {
      return part.isRouted() && isJoined(part.box, common);
    });
    if (isRoutedThere && !isBridged(polygon, a, b, minWidth)) {
      markers.add(ViolationKind::kMinWidth, common, polygon);
    }
  }
}

}  // namespace

void checkMinWidth(const Layer& layer, const Polygon& polygon, Markers& markers) {
  const Coord minWidth = minWidthOf(layer);
  for (const Plate& plate : polygon.plates) {
    if (!plate.isRouted()) continue;
    if (plate.box.dx() < minWidth) checkAcross(polygon, plate, Side::kRight, minWidth, markers);
    if (plate.box.dy() < minWidth) checkAcross(polygon, plate, Side::kTop, minWidth, markers);
    if (plate.box.width() >= minWidth) checkOverlaps(polygon, plate.box, minWidth, markers);
  }
}

void checkCornerContact(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const Box contact = overlap(a.box, b.box);
  if (a.owner != b.owner || contact.length() > 0) return;
  for (const Side corner : kSides) {
    if (cornerOf(a.box, corner) != contact.low() || !a.isConvex(corner)) continue;
    const uint8_t diagonal = bitOf(corner) | bitOf(opposite(corner));
    if (view.fixedQuadrants(a.owner, contact.low()) != diagonal) {
      markers.add(ViolationKind::kMinWidth, contact, a, b);
    }
  }
}

}  // namespace mikami
