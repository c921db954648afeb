#pragma once

#include "router/check/markers.hpp"
#include "router/check/metal/layer_view.hpp"
#include "router/check/rules/reach.hpp"

// Each rule is a function in a file of its own. None marks what the fixed shapes break alone.

namespace mikami {

/// How much of the layout the rules see.
enum class Scope : uint8_t {
  kScene,  ///< A part of a net, at any place: rules on whole nets or on places do not apply.
  kDesign,
};

/// Applies the rules on single polygons to one that holds routed metal.
void checkPolygon(const Design& design, const Polygon& polygon, Scope scope, Markers& markers);

/// Applies the rules between plates to a routed plate and its neighbours. Of two routed plates,
/// only one looks at the other.
void checkNeighbours(const LayerView& view, const Reach& reach, const Plate& plate,
                     Markers& markers);

/// True if metal of their owners lies between two plates, so that they do not face each other.
bool isScreened(const LayerView& view, const Plate& a, const Plate& b);

// Rules on one polygon.
void checkManufacturingGrid(const Technology& tech, const Polygon& polygon, Markers& markers);
void checkDie(const Design& design, const Polygon& polygon, Markers& markers);
void checkMinArea(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkMinWidth(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkMinSize(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkLegalWidths(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkRectOnly(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkRightWay(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkOnTrack(const Design& design, const Polygon& polygon, Markers& markers);
void checkEnclosedArea(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkMinStep(const Layer& layer, const Polygon& polygon, Markers& markers);
void checkCutClass(const CutRules& rules, const Plate& cut, Markers& markers);

// Rules between a routed plate and the layers next to its own.
void checkEnclosure(const LayerView& view, const Plate& cut, Markers& markers);
void checkMinimumCut(const LayerView& view, const Plate& plate, Markers& markers);

// Rules between a routed plate `a` and another plate `b`.
void checkShort(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkCornerContact(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkEndOfLine(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkCutSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkAdjacentCuts(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkCutArrays(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkCornerSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkKeepOut(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);
void checkWireRuleSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers);

}  // namespace mikami
