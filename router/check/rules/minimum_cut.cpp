#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// The cuts of the net that count together with this one, itself included. `step` leads from the
/// wide metal to the cut's layer.
int32_t cutsTogether(const LayerView& cuts, const MinimumCutRule& rule, const Plate& cut,
                     const Plate& wide, int step) {
  const std::optional<LayerView> farSide = cuts.next(step);
  const auto sharesMetal = [&](const Plate& other) {
    if (rule.within > 0) return closerThan(cut.box, other.box, rule.within);
    return !farSide || farSide->anyPlate(cut.box, [&](const Plate& p) {
      return p.owner == cut.owner && intersects(p.box, cut.box) && intersects(p.box, other.box);
    });
  };
  const CutRules& rules = cuts.rules().cut;
  int32_t count = 0;
  cuts.anyPlate(rule.within > 0 ? grown(cut.box, rule.within) : wide.box, [&](const Plate& other) {
    if (other.owner != cut.owner || (other.box != cut.box && !sharesMetal(other))) return false;
    const CutClassId cutClass = rules.classOf(other.box);
    count += cutClass == CutClassId::kNone ? 1 : rules.classes[indexOf(cutClass)].cuts;
    return count >= rule.cuts;
  });
  return count;
}

void checkVia(const LayerView& metal, const Plate& wide, const LayerView& cuts, const Plate& cut,
              Markers& markers) {
  if (wide.owner != cut.owner || !intersects(wide.box, cut.box)) return;
  const int step = cuts.id() > metal.id() ? 1 : -1;
  for (const MinimumCutRule& rule : metal.rules().metal.minimumCuts) {
    if (wide.width() <= rule.width || !(step > 0 ? rule.fromAbove : rule.fromBelow)) continue;
    const auto wasWide = [&](const Plate& p) {
      return p.owner == cut.owner && p.width() > rule.width && intersects(p.box, cut.box);
    };
    if (!cut.isRouted() && metal.anyFixedPlate(cut.box, wasWide)) continue;
    if (cutsTogether(cuts, rule, cut, wide, step) < rule.cuts) {
      markers.add(ViolationKind::kMinimumCut, cut.box, cut, wide);
    }
  }
}

bool isWide(const LayerView& metal, const Plate& plate) {
  return std::ranges::any_of(metal.rules().metal.minimumCuts, [&](const MinimumCutRule& rule) {
    return plate.width() > rule.width;
  });
}

}  // namespace

void checkMinimumCut(const LayerView& view, const Plate& plate, Markers& markers) {
  const bool isCut = view.layer().isCut;
  if (!isCut && !isWide(view, plate)) return;
  for (const int step : {-1, 1}) {
    const std::optional<LayerView> next = view.next(step);
    if (!next || (isCut && next->rules().metal.minimumCuts.empty())) continue;
    next->forEachPlate(plate.box, [&](const Plate& other) {
      if (isCut) {
        checkVia(*next, other, view, plate, markers);
      } else if (!other.isRouted()) {
        checkVia(view, plate, *next, other, markers);
      }
    });
  }
}

}  // namespace mikami
