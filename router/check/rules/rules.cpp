#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

void checkCutPair(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  if (a.owner != b.owner && touches(a.box, b.box)) {
    checkShort(view, a, b, markers);
    return;
  }
  checkCutSpacing(view, a, b, markers);
  if (b.ownSpacing >= 0 || touches(a.box, b.box)) return;
  checkAdjacentCuts(view, a, b, markers);
  checkCutArrays(view, a, b, markers);
}

void checkMetalPair(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  if (!touches(a.box, b.box)) {
    checkSpacing(view, a, b, markers);
    if (b.ownSpacing >= 0) return;
    checkCornerSpacing(view, a, b, markers);
    checkWireRuleSpacing(view, a, b, markers);
  } else if (a.owner != b.owner) {
    checkShort(view, a, b, markers);
  } else {
    checkCornerContact(view, a, b, markers);
  }
  if (inOnePolygon(a, b) || b.ownSpacing >= 0) return;
  checkEndOfLine(view, a, b, markers);
  checkKeepOut(view, a, b, markers);
}

}  // namespace

void checkPolygon(const Design& design, const Polygon& polygon, Scope scope, Markers& markers) {
  const Layer& layer = design.tech.layers[polygon.parts.front().layer];
  checkManufacturingGrid(design.tech, polygon, markers);
  if (scope == Scope::kDesign) checkDie(design, polygon, markers);
  if (layer.isCut) {
    checkCutClass(layer.rules.cut, polygon.plates.front(), markers);
    return;
  }
  checkMinWidth(layer, polygon, markers);
  checkLegalWidths(layer, polygon, markers);
  checkRectOnly(layer, polygon, markers);
  checkRightWay(layer, polygon, markers);
  checkEnclosedArea(layer, polygon, markers);
  checkMinStep(layer, polygon, markers);
  if (scope == Scope::kScene) return;
  checkMinArea(layer, polygon, markers);
  checkMinSize(layer, polygon, markers);
  checkOnTrack(design, polygon, markers);
}

void checkNeighbours(const LayerView& view, const Reach& reach, const Plate& plate,
                     Markers& markers) {
  const bool isCut = view.layer().isCut;
  if (isCut) checkEnclosure(view, plate, markers);
  checkMinimumCut(view, plate, markers);
  const auto order = [](const Plate& p) { return std::tuple(p.owner, sortKey(p.box), p.polygon); };
  view.forEachNear(grown(plate.box, reach.of(plate) - 1), [&](const Plate& other) {
    if (other.isRouted() && order(other) <= order(plate)) return;
    (isCut ? checkCutPair : checkMetalPair)(view, plate, other, markers);
  });
}

}  // namespace mikami
