#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

MIKAMI_HD bool areTooClose(const BasicRules& rules, const Plate& a, const Plate& b) {
  if (b.ownSpacing >= 0) return closerThan(a.box, b.box, b.ownSpacing);
  if (a.owner == b.owner && rules.sameNetSpacing >= 0 &&
      !closerThan(a.box, b.box, rules.sameNetSpacing)) {
    return false;
  }
  // An obstruction is an area that may hold cuts, so its centre means nothing.
  return closerThan(a.box, b.box, rules.spacing) ||
         (!b.isObstacle() && centresCloserThan(a.box, b.box, rules.centreSpacing));
}

}  // namespace

void checkCutSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  // Cuts of one net may coincide, and cuts of two nets that touch are a short.
  const bool isExempt =
      a.owner == b.owner ? contains(a.box, b.box) || contains(b.box, a.box) : touches(a.box, b.box);
  if (!isExempt && areTooClose(view.rules().basic, a, b)) {
    markers.add(ViolationKind::kCutSpacing, between(a.box, b.box), a, b);
  }
}

}  // namespace mikami
