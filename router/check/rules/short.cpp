#include "router/check/rules/rules.hpp"

namespace mikami {

void checkShort(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const Box contact = overlap(a.box, b.box);
  if (!b.isRouted() && view.isFixedMetalOf(a.owner, contact)) return;
  markers.add(ViolationKind::kShort, contact, a, b);
}

}  // namespace mikami
