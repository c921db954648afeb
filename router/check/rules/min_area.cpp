#include "router/check/rules/rules.hpp"

namespace mikami {

void checkMinArea(const Layer& layer, const Polygon& polygon, Markers& markers) {
  // If metal that is joined to a pin is too small, so was the pin.
  if (polygon.area >= layer.rules.basic.minArea || polygon.hasFixedMetal()) return;
  markers.add(ViolationKind::kMinArea, polygon.extent(), polygon);
}

}  // namespace mikami
