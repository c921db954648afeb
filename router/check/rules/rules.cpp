#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

void checkPair(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const bool isTouching = touches(a.box, b.box);
  if (isTouching && a.owner != b.owner) checkShort(view, a, b, markers);
  if (view.layer().isCut) {
    checkCutSpacing(view, a, b, markers);
    return;
  }
  if (isTouching) {
    checkCornerContact(view, a, b, markers);
  } else {
    checkSpacing(view, a, b, markers);
  }
  if (inOnePolygon(a, b) || b.ownSpacing >= 0) return;
  checkEndOfLine(view, a, b, markers);
}

}  // namespace

void checkPolygon(const Design& design, const Polygon& polygon, Scope scope, Markers& markers) {
  const Layer& layer = design.tech.layers[polygon.parts.front().layer];
  checkManufacturingGrid(design.tech, polygon, markers);
  if (scope == Scope::kDesign) checkDie(design, polygon, markers);
  if (layer.isCut) return;
  checkMinWidth(layer, polygon, markers);
  if (scope == Scope::kDesign) checkMinArea(layer, polygon, markers);
}

void checkNeighbours(const LayerView& view, const Reach& reach, const Plate& plate,
                     Markers& markers) {
  const auto order = [](const Plate& p) { return std::pair(p.owner, sortKey(p.box)); };
  view.forEachNear(grown(plate.box, reach.of(plate) - 1), [&](const Plate& other) {
    if (!other.isRouted() || order(plate) < order(other)) checkPair(view, plate, other, markers);
  });
}

}  // namespace mikami
