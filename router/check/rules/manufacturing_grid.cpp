#include "router/check/rules/rules.hpp"

namespace mikami {

void checkManufacturingGrid(const Technology& tech, const Polygon& polygon, Markers& markers) {
  const Coord grid = tech.manufacturingGrid;
  if (grid <= 1) return;
  for (const Plate& plate : polygon.plates) {
    if (!plate.isRouted()) continue;
    for (const Side side : kSides) {
      const Coord edge = facing(side, plate.box).xhi;
      if (edge % grid == 0) continue;
      // Only a side that shows counts, and only if a routed shape put it there.
      for (const Plate& part : polygon.parts) {
        if (part.isRouted() && facing(side, part.box).xhi == edge && touches(part.box, plate.box)) {
          markers.add(ViolationKind::kOffGrid, part.box, part);
        }
      }
    }
  }
}

}  // namespace mikami
