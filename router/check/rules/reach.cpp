#include "router/check/rules/reach.hpp"

namespace mikami {

Reach::Reach(const Design& design, LayerId layer) : layer_(design.tech.layers[layer]) {
  const BasicRules& basic = layer_.rules.basic;
  usual_ = std::max({usual_, basic.centreSpacing, ofWidth(minWidthOf(layer_), kMaxCoord)});
  for (const EndOfLineRule& rule : std::span(basic.endOfLines).first(basic.endOfLineCount)) {
    usual_ = std::max({usual_, rule.space, rule.within});
    conditions_ = std::max(conditions_, rule.width + rule.parallelSpace + rule.parallelWithin);
  }
}

Coord Reach::ofWidth(Coord width, Coord length) const {
  return requiredSpacing(layer_.rules.basic, width, length);
}

Coord Reach::of(const Plate& plate) const {
  return std::max({usual_, plate.ownSpacing, ofWidth(plate.width(), plate.box.length())});
}

Coord Reach::upToWidth(Coord width) const {
  const BasicRules& basic = layer_.rules.basic;
  Coord reach = std::max(usual_, ofWidth(width, kMaxCoord));
  for (const RangeRule& range : std::span(basic.ranges).first(basic.rangeCount)) {
    if (range.minWidth <= width) reach = std::max(reach, range.space);
  }
  return reach;
}

Coord Reach::context() const {
  // A polygon that is too small is marked by its extent, which is at most this long.
  const auto smallPolygon =
      static_cast<Coord>(layer_.rules.basic.minArea / std::max(minWidthOf(layer_), 1));
  return std::max(upToWidth(kMaxCoord) + conditions_, smallPolygon);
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
