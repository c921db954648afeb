#include "router/check/rules/reach.hpp"

namespace mikami {

Reach::Reach(const Design& design, LayerId layer) : layer_(design.tech.layers[layer]) {
  const BasicRules& basic = layer_.rules.basic;
  usual_ = std::max({usual_, basic.centreSpacing, ofWidth(minWidthOf(layer_), kMaxCoord)});
  for (const EndOfLineRule& rule : std::span(basic.endOfLines).first(basic.endOfLineCount)) {
    usual_ = std::max({usual_, rule.space, rule.endToEndSpace, rule.within});
    conditions_ = std::max(conditions_, rule.width + rule.parallelSpace + rule.parallelWithin);
  }
  for (const KeepOutRule& rule : layer_.rules.metal.keepOuts) {
    usual_ = std::max({usual_, rule.backward, rule.side, rule.forward});
  }
  for (const WireRule& rule : design.tech.wireRules) {
    usual_ = std::max(usual_, rule.layers[layer].spacing);
  }
  const CutRules& cut = layer_.rules.cut;
  for (const CutClassSpacing& entry : cut.classSpacings) {
    usual_ = std::max({usual_, entry.diagonal, entry.sideBySide});
  }
  for (const AdjacentCutsRule& rule : cut.adjacentCuts) {
    usual_ = std::max({usual_, rule.space, rule.within});
    conditions_ = std::max(conditions_, rule.within + 2 * rule.space);
  }
  for (const CutArrayRule& rule : cut.arrays) {
    usual_ = std::max(usual_, rule.space);
    // No cut is larger than the space between two.
    conditions_ = std::max(conditions_, 2 * rule.side * rule.space);
  }
}

Coord Reach::ofWidth(Coord width, Coord length) const {
  Coord reach = requiredSpacing(layer_.rules.basic, width, length);
  for (const CornerSpacingRule& rule : layer_.rules.metal.cornerSpacings) {
    reach = std::max(reach, rule.spaceFor(width));
  }
  return reach;
}

Coord Reach::of(const Plate& plate) const {
  return std::max({usual_, plate.ownSpacing, ofWidth(plate.width(), plate.box.length())});
}

Coord Reach::context(Coord width) const {
  // A polygon or hole that is too small is marked by its extent, which is at most this long.
  const int64_t area = std::max(layer_.rules.basic.minArea, layer_.rules.metal.minEnclosedArea);
  const auto smallPolygon = static_cast<Coord>(area / std::max(minWidthOf(layer_), 1));
  const BasicRules& basic = layer_.rules.basic;
  Coord widest = std::max(usual_, ofWidth(width, kMaxCoord));
  for (const RangeRule& range : std::span(basic.ranges).first(basic.rangeCount)) {
    if (range.minWidth <= width) widest = std::max(widest, range.space);
  }
  return std::max(widest + conditions_, smallPolygon);
}

void Reach::buildIndex(PlateSet& set) const {
  set.index.build(set.plates, [&](const Plate& p) { return grown(p.box, of(p) - usual_); });
}

IdVector<LayerId, Reach> reachOfLayers(const Design& design) {
  IdVector<LayerId, Reach> reaches;
  for (int32_t layer = 0; layer < design.tech.layers.count(); ++layer) {
    reaches.emplace_back(design, static_cast<LayerId>(layer));
  }
  return reaches;
}

}  // namespace mikami
