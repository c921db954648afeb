#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// True if the convex corner belongs to a line end that is narrower than `limit`. The end may be a
/// side of another plate that shares the corner.
bool isOnLineEnd(const LayerView& view, const Plate& plate, Side corner, Coord limit) {
  const Point at = cornerOf(plate.box, corner);
  return limit > 0 && view.anyPlate(boxOf(at), [&](const Plate& p) {
    return inOnePolygon(p, plate) && cornerOf(p.box, corner) == at &&
           (p.isLineEnd(corner, limit) || p.isLineEnd(turned(corner, 1), limit));
  });
}

bool isTooSmall(const CornerSpacingRule& rule, const Box& gap, Coord width) {
  const Coord space = rule.spaceFor(width);
  return rule.isEuclidean ? closerThan(boxOf(gap.low()), boxOf(gap.high()), space)
                          : gap.length() < space;
}

/// True if both corners are those of fixed plates that are too close by themselves.
bool isInherited(const LayerView& view, const CornerSpacingRule& rule, const Plate& a, Side corner,
                 const Plate& b) {
  Coord width = 0;
  const auto isFixed = [&](const Plate& plate, Side which) {
    const Point at = cornerOf(plate.box, which);
    bool found = false;
    view.anyFixedPlate(boxOf(at), [&](const Plate& fixed) {
      if (fixed.owner != plate.owner || cornerOf(fixed.box, which) != at) return false;
      found = true;
      width = std::max(width, fixed.width());
      return false;
    });
    return found;
  };
  return isFixed(a, corner) && isFixed(b, opposite(corner)) &&
         isTooSmall(rule, between(a.box, b.box), width);
}

}  // namespace

void checkCornerSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const std::vector<CornerSpacingRule>& rules = view.rules().metal.cornerSpacings;
  if (rules.empty() || parallelRunLength(a.box, b.box) > 0) return;
  const bool isRight = b.box.xlo >= a.box.xhi;
  const Side corner = b.box.ylo >= a.box.yhi ? (isRight ? Side::kRight : Side::kTop)
                                             : (isRight ? Side::kBottom : Side::kLeft);
  if (!a.isConvex(corner) || !b.isConvex(opposite(corner))) return;
  const Box gap = between(a.box, b.box);
  for (const CornerSpacingRule& rule : rules) {
    if (isTooSmall(rule, gap, std::max(a.width(), b.width())) &&
        !isOnLineEnd(view, a, corner, rule.exceptEndWidth) &&
        !isOnLineEnd(view, b, opposite(corner), rule.exceptEndWidth) &&
        !isInherited(view, rule, a, corner, b)) {
      markers.add(ViolationKind::kCornerSpacing, gap, a, b);
    }
  }
}

}  // namespace mikami
