#include "router/check/rules/rules.hpp"

namespace mikami {

void checkMinSize(const Layer& layer, const Polygon& polygon, Markers& markers) {
  const std::vector<Point>& sizes = layer.rules.metal.minSizes;
  // A polygon need meet only one of the two rules, and the area is always asked of it.
  if (sizes.empty() || layer.rules.basic.minArea > 0 || polygon.hasFixedMetal()) return;
  for (const Plate& plate : polygon.plates) {
    for (const Point size : sizes) {
      const Box least = boxOf({0, 0}, size);
      if (plate.box.width() >= least.width() && plate.box.length() >= least.length()) return;
    }
  }
  markers.add(ViolationKind::kMinSize, polygon.plates.front().box, polygon);
}

}  // namespace mikami
