#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

MIKAMI_HD bool areTooClose(const BasicRules& rules, const Plate& a, const Plate& b) {
  const Coord ownSpacing = std::max(a.ownSpacing, b.ownSpacing);
  if (ownSpacing >= 0) return closerThan(a.box, b.box, ownSpacing);
  const Coord run = parallelRunLength(a.box, b.box);
  Coord space =
      std::max(requiredSpacing(rules, a.width(), run), requiredSpacing(rules, b.width(), run));
  if (a.owner == b.owner && rules.sameNetSpacing >= 0) {
    space = std::min(space, rules.sameNetSpacing);
  }
  return closerThan(a.box, b.box, space);
}

/// True if metal of the two owners lies between the plates all along their common run. The true
/// gap is then between other plates, if there is one.
bool isRunScreened(const LayerView& view, const Plate& a, const Plate& b) {
  const Box gap = between(a.box, b.box);
  const Side along = overlap(a.box, b.box).dx() > 0 ? Side::kRight : Side::kTop;
  const Box run = facing(along, gap);
  Coord screened = run.xlo;
  const auto screensMore = [&](const Plate& plate) {
    if ((plate.owner != a.owner && plate.owner != b.owner) || !intersects(plate.box, gap)) {
      return false;
    }
    const Box screen = facing(along, plate.box);
    if (screen.xlo > screened || screen.xhi <= screened) return false;
    screened = screen.xhi;
    return true;
  };
  while (screened < run.xhi) {
    if (!view.anyPlate(gap, screensMore)) return false;
  }
  return true;
}

/// The same for two plates that face each other only with their corners.
bool isDiagonalScreened(const LayerView& view, const Plate& a, const Plate& b) {
  const Box gap = between(a.box, b.box);
  return view.anyPlate(gap, [&](const Plate& plate) {
    if (plate.owner != a.owner && plate.owner != b.owner) return false;
    // Within one net, metal along the edge of the gap makes it the inside of a bend.
    const Box inGap = overlap(plate.box, gap);
    return (a.owner == b.owner ? inGap.length() : inGap.width()) > 0;
  });
}

/// True if both banks of the gap are fixed metal that breaks the rule by itself.
bool isInherited(const LayerView& view, const Plate& a, const Plate& b) {
  const Box gap = between(a.box, b.box);
  const auto holdsBank = [&](const Plate& fixed, const Plate& side) {
    return fixed.owner == side.owner && contains(fixed.box, overlap(gap, side.box));
  };
  return view.anyFixedPlate(gap, [&](const Plate& fixedA) {
    return holdsBank(fixedA, a) && view.anyFixedPlate(gap, [&](const Plate& fixedB) {
      return holdsBank(fixedB, b) &&
             (touches(fixedA.box, fixedB.box) || areTooClose(view.rules().basic, fixedA, fixedB));
    });
  });
}

}  // namespace

bool isScreened(const LayerView& view, const Plate& a, const Plate& b) {
  return parallelRunLength(a.box, b.box) > 0 ? isRunScreened(view, a, b)
                                             : isDiagonalScreened(view, a, b);
}

void checkSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  if (!areTooClose(view.rules().basic, a, b)) return;
  if (isScreened(view, a, b) || isInherited(view, a, b)) return;
  markers.add(ViolationKind::kSpacing, between(a.box, b.box), a, b);
}

}  // namespace mikami
