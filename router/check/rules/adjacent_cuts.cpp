#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

MIKAMI_HD bool isWithin(const AdjacentCutsRule& rule, const Box& a, const Box& b, Coord distance) {
  return rule.isCentreToCentre ? centresCloserThan(a, b, distance) : closerThan(a, b, distance);
}

struct Crowd {
  int32_t cuts = 0;
  int32_t fixedCuts = 0;
  bool hasCloseFixedCut = false;
};

Crowd crowdAround(const LayerView& view, const AdjacentCutsRule& rule, const Plate& cut) {
  Crowd crowd;
  view.forEachPlate(grown(cut.box, std::max(rule.within, rule.space)), [&](const Plate& other) {
    if (touches(other.box, cut.box)) return;
    const bool isFixed = !other.isRouted();
    if (isFixed && isWithin(rule, cut.box, other.box, rule.space)) crowd.hasCloseFixedCut = true;
    if (!isWithin(rule, cut.box, other.box, rule.within)) return;
    ++crowd.cuts;
    if (isFixed) ++crowd.fixedCuts;
  });
  return crowd;
}

bool breaks(const LayerView& view, const AdjacentCutsRule& rule, const Plate& a, const Plate& b) {
  if (isWithin(rule, a.box, b.box, rule.space)) {
    return crowdAround(view, rule, a).cuts >= rule.count ||
           crowdAround(view, rule, b).cuts >= rule.count;
  }
  // A routed cut that keeps its distance can still make a fixed cut a crowded one.
  if (b.isRouted() || !isWithin(rule, a.box, b.box, rule.within)) return false;
  const Crowd crowd = crowdAround(view, rule, b);
  return crowd.hasCloseFixedCut && crowd.fixedCuts < rule.count && rule.count <= crowd.cuts;
}

}  // namespace

void checkAdjacentCuts(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  for (const AdjacentCutsRule& rule : view.rules().cut.adjacentCuts) {
    if (breaks(view, rule, a, b)) {
      markers.add(ViolationKind::kCutSpacing, between(a.box, b.box), a, b);
    }
  }
}

}  // namespace mikami
