#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// Pins lie closer together than a non-default rule allows, so a wire tapers to the layer's own
/// rules for the last few pitches before one.
constexpr Coord kTaperPitches = 4;

bool isAtPin(const LayerView& view, int32_t owner, const Box& place) {
  const Layer& layer = view.layer();
  const Box around = grown(place, kTaperPitches * std::max(layer.pitch.x, layer.pitch.y));
  const auto isOwnPin = [&](const Plate& p) { return p.owner == owner && !p.isObstacle(); };
  for (int32_t id = 0; id < view.design().tech.layers.count(); ++id) {
    if (view.on(static_cast<LayerId>(id)).anyFixedPlate(around, isOwnPin)) return true;
  }
  return false;
}

bool asksMoreThanItHas(const LayerView& view, const Plate& wire, const Plate& other) {
  const Design& design = view.design();
  if (!wire.isRouted() || wire.owner >= design.nets.count()) return false;
  const WireRuleId rule = design.nets[NetId{wire.owner}].rule;
  if (rule == WireRuleId::kNone) return false;
  if (!closerThan(wire.box, other.box, design.tech.wireRules[rule].layers[view.id()].spacing)) {
    return false;
  }
  const Box gap = between(wire.box, other.box);
  return !isAtPin(view, wire.owner, boxOf(gap.low())) ||
         !isAtPin(view, wire.owner, boxOf(gap.centre())) ||
         !isAtPin(view, wire.owner, boxOf(gap.high()));
}

}  // namespace

void checkWireRuleSpacing(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  if (view.design().tech.wireRules.empty() || a.owner == b.owner) return;
  if ((asksMoreThanItHas(view, a, b) || asksMoreThanItHas(view, b, a)) && !isScreened(view, a, b)) {
    markers.add(ViolationKind::kWireRuleSpacing, between(a.box, b.box), a, b);
  }
}

}  // namespace mikami
