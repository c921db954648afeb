#include "router/grid/grid_plan.hpp"

#include <algorithm>
#include <bit>

namespace mikami {
namespace {

/// Appends an axis's tables, which must fit the reserved space, and points the axis at them.
Axis appendAxis(const std::vector<Coord>& at, const std::vector<Coord>& below,
                const std::vector<Coord>& above, std::vector<int32_t>& tables) {
  const auto next = [&tables] { return tables.data() + tables.size(); };
  const auto appendMatches = [&](const std::vector<Coord>& other) {
    const int32_t* start = next();
    auto match = other.begin();
    for (const Coord value : at) {
      while (match != other.end() && *match < value) ++match;
      const bool found = match != other.end() && *match == value;
      tables.push_back(found ? static_cast<int32_t>(match - other.begin()) : -1);
    }
    return start;
  };
  Axis axis;
  axis.count = static_cast<int32_t>(at.size());
  axis.at = next();
  tables.insert(tables.end(), at.begin(), at.end());
  axis.below = appendMatches(below);
  axis.above = appendMatches(above);
  axis.lookup = next();
  if (at.empty()) return axis;
  axis.first = at.front();
  axis.last = at.back();
  // Stretches no longer than the mean step, so that a look-up is nearly always exact.
  const Coord length = at.back() - at.front();
  const auto meanStep = static_cast<uint32_t>(length / axis.count + 1);
  axis.lookupShift = static_cast<int32_t>(std::bit_width(meanStep)) - 1;
  auto first = at.begin();
  for (Coord stretch = 0; stretch <= length >> axis.lookupShift; ++stretch) {
    while (*first < at.front() + (stretch << axis.lookupShift)) ++first;
    tables.push_back(static_cast<int32_t>(first - at.begin()));
  }
  return axis;
}

Figure metalOf(const GridLayer& layer, Element element) {
  if (element == Element::kUp) return layer.up.bottom;
  if (element == Element::kDown) return layer.downPad;
  const bool east = element == Element::kEast;
  if (layer.rateWithLandings(east) == 0) return {};
  Figure step = layer.wire({}, east ? Point{1, 0} : Point{0, 1});
  step.box = grown(Box{}, layer.halfWidth);
  return step;
}

FigureRules figureRulesOf(const Layer& layer) {
  const MetalRules& metal = layer.rules.metal;
  FigureRules rules{layer.rules.basic, layer.isCut};
  BasicRules& basic = rules.basic;
  if (!metal.minSizes.empty()) {
    const auto length = [](Point size) { return std::max(size.x, size.y); };
    const Coord shortest = length(std::ranges::min(metal.minSizes, {}, length));
    basic.minArea = std::max(basic.minArea, int64_t{shortest} * layer.width);
  }
  if (!layer.isCut) rules.minLength = static_cast<Coord>(basic.minArea / std::max(layer.width, 1));
  const Coord spacing = requiredSpacing(basic, layer.width, kMaxCoord);
  Coord sideways = 0;
  Coord reach = std::max(basic.centreSpacing, spacing);
  for (const EndOfLineRule& rule : std::span(basic.endOfLines).first(basic.endOfLineCount)) {
    sideways = std::max(sideways, rule.within);
    reach = std::max({reach, rule.space, rule.endToEndSpace});
  }
  for (const CornerSpacingRule& rule : metal.cornerSpacings) {
    rules.cornerSpacing = std::max(rules.cornerSpacing, rule.spaceFor(layer.width));
    rules.cornerExemptWidth = rule.exceptEndWidth;
    if (layer.width >= rule.exceptEndWidth) sideways = std::max(sideways, rules.cornerSpacing);
    reach = std::max(reach, rules.cornerSpacing);
  }
  for (const KeepOutRule& rule : metal.keepOuts) {
    if (rules.keepOutCount < FigureRules::kMostKeepOuts)
      rules.keepOuts[rules.keepOutCount++] = rule;
    sideways = std::max(sideways, rule.side);
    reach = std::max({reach, rule.forward, rule.backward});
  }
  rules.routedReach = std::max(reach, sideways);
  rules.linksLineEnds = sideways > spacing;
  return rules;
}

}  // namespace

GridPlan::GridPlan(const std::vector<LayerPlan>& plans) {
  constexpr size_t kWordsPerCoordinate = 5;  // Itself, two matches and up to two stretches.
  size_t words = 0;
  for (const LayerPlan& plan : plans) {
    words += kWordsPerCoordinate * (plan.xs.size() + plan.ys.size() + 1);
  }
  tables_.reserve(words);
  const LayerPlan none;
  for (size_t i = 0; i < plans.size(); ++i) {
    const LayerPlan& below = i > 0 ? plans[i - 1] : none;
    const LayerPlan& above = i + 1 < plans.size() ? plans[i + 1] : none;
    GridLayer layer = plans[i].layer;
    layer.x = appendAxis(plans[i].xs, below.xs, above.xs, tables_);
    layer.y = appendAxis(plans[i].ys, below.ys, above.ys, tables_);
    layer.firstCell = cellCount();
    for (int e = 0; e < kElementCount; ++e)
      layer.metalOf[e] = metalOf(layer, static_cast<Element>(e));
    layers_.push_back(layer);
  }
}

std::vector<GridLayer> GridPlan::layersOver(const int32_t* copy) const {
  std::vector<GridLayer> layers = layers_;
  for (GridLayer& layer : layers) {
    for (Axis* axis : {&layer.x, &layer.y}) {
      for (const int32_t** table : {&axis->at, &axis->above, &axis->below, &axis->lookup}) {
        *table = copy + (*table - tables_.data());
      }
    }
  }
  return layers;
}

int64_t GridPlan::cellCount() const {
  return layers_.empty() ? 0 : layers_.back().firstCell + layers_.back().cellCount();
}

int GridPlan::find(LayerId layer) const {
  const auto found = std::ranges::find(layers_, layer, &GridLayer::layer);
  return found == layers_.end() ? -1 : static_cast<int>(found - layers_.begin());
}

Coord GridPlan::pitch() const {
  const auto first = std::ranges::find_if(layers_, &GridLayer::carriesWires);
  const auto second = first + 1 != layers_.end() && (first + 1)->carriesWires() ? first + 1 : first;
  return (first->pitch + second->pitch) / 2;
}

Box GridPlan::extent() const {
  Box box = emptyBox();
  for (const GridLayer& layer : layers_) {
    box = hull(box, {layer.x.at[0], layer.y.at[0], layer.x.at[layer.x.count - 1],
                     layer.y.at[layer.y.count - 1]});
  }
  return box;
}

std::vector<FigureRules> figureRules(const Technology& tech, const GridPlan& plan,
                                     std::span<const ViaFigures> vias) {
  std::vector<FigureRules> all;
  for (const Layer& layer : tech.layers) {
    all.push_back(figureRulesOf(layer));
  }
  for (const ViaFigures& via : vias) {
    for (const Figure& pad : {via.bottom, via.top}) {
      FigureRules& rules = all[indexOf(pad.layer)];
      const Coord asked = requiredSpacing(rules.basic, pad.ruleWidth(), pad.box.length());
      rules.routedReach = std::max(rules.routedReach, asked);
    }
  }
  int16_t index = 0;
  for (const GridLayer& layer : plan.layers()) {
    all[indexOf(layer.layer)].gridLayer = index;
    if (layer.up.via != ViaId::kNone) all[indexOf(layer.up.cut.layer)].gridLayer = index;
    ++index;
  }
  return all;
}

}  // namespace mikami
