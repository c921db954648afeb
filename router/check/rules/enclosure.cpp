#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

using Form = EnclosureRule::Form;

MIKAMI_HD constexpr bool encloses(const EnclosureRule& rule, const Box& metal, const Box& cut) {
  const bool isEitherWay = rule.form == Form::kEitherWay;
  return ((isEitherWay || cut.dx() >= cut.dy()) &&
          contains(metal, grown(cut, rule.first, rule.second))) ||
         ((isEitherWay || cut.dy() >= cut.dx()) &&
          contains(metal, grown(cut, rule.second, rule.first)));
}

MIKAMI_HD bool breaksLineEnd(const EnclosureRule& rule, const Plate& metal, const Box& cut) {
  if (!contains(metal.box, cut)) return false;
  for (int i = 0; i < 4; ++i) {
    const auto side = static_cast<Side>(i);
    Box needed = grown(facing(side, cut), 0, rule.second);
    needed.xhi += rule.first;
    if (metal.isLineEnd(side, rule.width) && !contains(facing(side, metal.box), needed))
      return true;
  }
  return false;
}

/// Every line-end rule must hold. The others are alternatives, among those for the widest metal
/// that the cut lies in.
bool isEnclosed(const CutRules& rules, const Plate& cut, const LayerView& metal, bool isAbove) {
  const CutClassId cutClass = rules.classOf(cut.box);
  const auto anyMetal = [&](auto test) {
    return metal.anyPlate(cut.box, [&](const Plate& p) { return p.owner == cut.owner && test(p); });
  };
  Coord widestRule = -1;
  bool isMet = true;
  for (const EnclosureRule& rule : rules.enclosures) {
    if (!(isAbove ? rule.isAbove : rule.isBelow)) continue;
    if (rule.cutClass != CutClassId::kNone && rule.cutClass != cutClass) continue;
    if (rule.form == Form::kLineEnd) {
      if (anyMetal([&](const Plate& p) { return breaksLineEnd(rule, p, cut.box); })) return false;
      continue;
    }
    const auto isWide = [&](const Plate& p) {
      return p.width() >= rule.width && intersects(p.box, cut.box);
    };
    if (rule.width < widestRule || (rule.width > 0 && !anyMetal(isWide))) continue;
    if (rule.width > widestRule) isMet = false;
    widestRule = rule.width;
    isMet = isMet || anyMetal([&](const Plate& p) { return encloses(rule, p.box, cut.box); });
  }
  return isMet;
}

}  // namespace

void checkEnclosure(const LayerView& view, const Plate& cut, Markers& markers) {
  const CutRules& rules = view.rules().cut;
  if (rules.enclosures.empty()) return;
  for (const int step : {-1, 1}) {
    const std::optional<LayerView> metal = view.next(step);
    if (metal && !isEnclosed(rules, cut, *metal, step > 0)) {
      markers.add(ViolationKind::kEnclosure, cut.box, cut);
    }
  }
}

}  // namespace mikami
