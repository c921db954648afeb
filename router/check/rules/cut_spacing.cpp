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

bool areTooCloseForClasses(const CutRules& rules, const Box& a, const Box& b) {
  return std::ranges::any_of(rules.classSpacings, [&](const CutClassSpacing& entry) {
    const std::array classes = {rules.classOf(a), rules.classOf(b)};
    return std::ranges::is_permutation(classes, std::array{entry.first, entry.second}) &&
           closerThan(a, b, parallelRunLength(a, b) > 0 ? entry.sideBySide : entry.diagonal);
  });
}

}  // namespace

void checkCutSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  if (a.owner == b.owner && (contains(a.box, b.box) || contains(b.box, a.box))) {
    if (b.isRouted()) markers.add(ViolationKind::kCutShort, overlap(a.box, b.box), a, b);
  } else if (areTooClose(view.rules().basic, a, b) ||
             areTooCloseForClasses(view.rules().cut, a.box, b.box)) {
    markers.add(ViolationKind::kCutSpacing, between(a.box, b.box), a, b);
  }
}

void checkCutClass(const CutRules& rules, const Plate& cut, Markers& markers) {
  if (!rules.classes.empty() && rules.classOf(cut.box) == CutClassId::kNone) {
    markers.add(ViolationKind::kCutClass, cut.box, cut);
  }
}

}  // namespace mikami
