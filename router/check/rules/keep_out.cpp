#include <bit>

#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

MIKAMI_HD constexpr Box keepOutArea(const KeepOutRule& rule, const Box& line, Side side) {
  const Box tip = rightEdge(facing(side, line));
  return restored(side, {tip.xlo - rule.backward, tip.ylo - rule.side, tip.xhi + rule.forward,
                         tip.yhi + rule.side});
}

bool isCorner(uint8_t quadrants) { return std::popcount(quadrants) % 2 == 1; }

/// Calls `visit` for the corners of the plate's polygon that lie on the plate and inside the area.
/// A convex one is a corner of the plate, and a concave one of its overlap with another plate.
template <class Visit>
void forEachCornerIn(const LayerView& view, const Plate& plate, const Box& area, Visit visit) {
  if (plate.wholeEdges == Plate::kAllSides) {
    for (const Side corner : kSides) {
      if (const Point at = cornerOf(plate.box, corner); intersects(area, boxOf(at))) visit(at);
    }
    return;
  }
  view.forEachPlate(overlap(area, plate.box), [&](const Plate& other) {
    if (!inOnePolygon(plate, other)) return;
    for (const Side corner : kSides) {
      const Point at = cornerOf(overlap(plate.box, other.box), corner);
      if (!intersects(area, boxOf(at))) continue;
      uint8_t quadrants = 0;
      view.forEachPlate(boxOf(at), [&](const Plate& p) {
        if (inOnePolygon(p, plate)) quadrants |= quadrantsFilled(p.box, at);
      });
      if (isCorner(quadrants)) visit(at);
    }
  });
}

/// Calls `mark(box)` for each place where `other` enters the area around this end of `line`.
template <class Mark>
void findIntrusions(const LayerView& view, const KeepOutRule& rule, const Plate& line, Side side,
                    const Plate& other, Mark mark) {
  if (!line.isLineEnd(side, rule.width) || line.kind == ShapeKind::kBlockage) return;
  const Box area = keepOutArea(rule, line.box, side);
  if (!intersects(area, other.box)) return;
  const Box tip = edgeOf(line.box, side);
  const bool isFixedTip = view.isFixedMetalOf(line.owner, tip);
  if (rule.isCornerOnly) {
    forEachCornerIn(view, other, area, [&](Point at) {
      if (!isFixedTip || !isCorner(view.fixedQuadrants(other.owner, at))) {
        mark(between(tip, boxOf(at)));
      }
    });
  } else if (const Box inside = overlap(area, other.box);
             !isFixedTip || !view.isFixedMetalOf(other.owner, inside)) {
    mark(between(tip, inside));
  }
}

}  // namespace

void checkKeepOut(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const auto mark = [&](const Box& box) { markers.add(ViolationKind::kKeepOut, box, a, b); };
  for (const KeepOutRule& rule : view.rules().metal.keepOuts) {
    for (const Side side : kSides) {
      findIntrusions(view, rule, a, side, b, mark);
      findIntrusions(view, rule, b, side, a, mark);
    }
  }
}

}  // namespace mikami
