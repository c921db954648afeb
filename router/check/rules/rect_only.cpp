#include <bit>

#include "router/check/rules/rules.hpp"

namespace mikami {

void checkRectOnly(const Layer& layer, const Polygon& polygon, Markers& markers) {
  if (!layer.rules.metal.isRectOnly) return;
  const auto isNewConcaveCorner = [&](Point at) {
    const uint8_t filled = polygon.quadrantsAt(at);
    return std::popcount(filled) == 3 && polygon.quadrantsAt(at, true) != filled;
  };
  // Each concave corner is a corner of the overlap of two plates.
  for (const Plate& a : polygon.plates) {
    if (!a.isRouted()) continue;
    for (const Plate& b : polygon.plates) {
      if (&a == &b || !touches(a.box, b.box)) continue;
      const Box common = overlap(a.box, b.box);
      if (std::ranges::any_of(kSides,
                              [&](Side s) { return isNewConcaveCorner(cornerOf(common, s)); })) {
        markers.add(ViolationKind::kRectOnly, common, polygon);
      }
    }
  }
}

}  // namespace mikami
