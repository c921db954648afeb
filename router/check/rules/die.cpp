#include "router/check/rules/rules.hpp"

namespace mikami {

void checkDie(const Design& design, const Polygon& polygon, Markers& markers) {
  for (const Plate& part : polygon.parts) {
    if (!part.isRouted()) continue;
    // A pin may lie outside, and a wire may run on it.
    const auto mark = [&](const Box& outside) {
      if (!polygon.isFixedAt(outside)) markers.add(ViolationKind::kOutsideDie, outside, part);
    };
    for (const Box& cutout : design.dieCutouts) {
      if (intersects(part.box, cutout)) mark(overlap(part.box, cutout));
    }
    if (contains(design.die, part.box)) continue;
    for (const Side side : kSides) {
      Box beyond = facing(side, part.box);
      beyond.xlo = std::max(beyond.xlo, facing(side, design.die).xhi);
      if (beyond.dx() > 0) mark(restored(side, beyond));
    }
  }
}

}  // namespace mikami
