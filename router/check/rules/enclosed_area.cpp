#include "router/check/metal/outline.hpp"
#include "router/check/rules/rules.hpp"

namespace mikami {

void checkEnclosedArea(const Layer& layer, const Polygon& polygon, Markers& markers) {
  const int64_t leastArea = layer.rules.metal.minEnclosedArea;
  if (leastArea == 0 || !polygon.mayHaveHoles) return;
  for (const Ring& ring : ringsOf(polygon)) {
    if (!ring.isHole || ring.area >= leastArea) continue;
    Box extent = emptyBox();
    bool isInherited = true;
    Point last = ring.corners.back();
    for (const Point corner : ring.corners) {
      extent = hull(extent, boxOf(corner));
      isInherited = isInherited && isFixedEdge(polygon, last, corner);
      last = corner;
    }
    if (!isInherited) markers.add(ViolationKind::kMinHole, extent, polygon);
  }
}

}  // namespace mikami
