#include "tests/support/random_grid.hpp"

#include <algorithm>

namespace mikami {
namespace {

/// A wire in the preferred direction costs its length; the searches' lower bounds rely on it.
constexpr int32_t kLeastRate = 16;

LayerPlan randomTracks(Random& random, int level, bool isVertical, const Box& die) {
  LayerPlan plan;
  GridLayer& layer = plan.layer;
  layer.layer = static_cast<LayerId>(2 * level);
  layer.isVertical = isVertical;
  layer.pitch = 20 * random.between(7, 20);
  layer.halfWidth = layer.pitch / 5;
  const uint32_t along = oneIn(random, 10) ? 0 : random.between(kLeastRate, kLeastRate + 2);
  const uint32_t across = along == 0 || oneIn(random, 3) ? 0 : random.between(kLeastRate, 64);
  layer.eastRate = isVertical ? across : along;
  layer.northRate = isVertical ? along : across;
  const Coord first = (isVertical ? die.xlo : die.ylo) + random.between(0, layer.pitch);
  for (Coord at = first; at <= (isVertical ? die.xhi : die.yhi); at += layer.pitch) {
    (isVertical ? plan.xs : plan.ys).push_back(at);
  }
  return plan;
}

Figure padOn(const GridLayer& layer) {
  const Coord along = layer.halfWidth + 30;
  return {layer.isVertical ? grown(Box{}, layer.halfWidth, along)
                           : grown(Box{}, along, layer.halfWidth),
          layer.layer};
}

void addStopsWhereItCrosses(const LayerPlan& neighbour, LayerPlan& plan) {
  const bool isVertical = plan.layer.isVertical;
  std::vector<Coord>& stops = isVertical ? plan.ys : plan.xs;
  std::ranges::copy(isVertical ? neighbour.ys : neighbour.xs, std::back_inserter(stops));
  std::ranges::sort(stops);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
}

}  // namespace

std::vector<LayerPlan> randomLayers(Random& random, int layerCount, const Box& die) {
  std::vector<LayerPlan> plans;
  plans.reserve(layerCount);
  const int firstVertical = random.between(0, 1);
  for (int level = 0; level < layerCount; ++level) {
    plans.push_back(randomTracks(random, level, level % 2 == firstVertical, die));
  }
  if (layerCount == 1) {
    addStopsWhereItCrosses(randomTracks(random, 1, !plans[0].layer.isVertical, die), plans[0]);
  }
  for (int level = 0; level + 1 < layerCount; ++level) {
    LayerPlan& lower = plans[level];
    LayerPlan& upper = plans[level + 1];
    const Figure cut{grown(Box{}, lower.layer.halfWidth), static_cast<LayerId>(2 * level + 1)};
    lower.layer.up = {ViaId{level}, padOn(lower.layer), cut, padOn(upper.layer)};
    upper.layer.downPad = lower.layer.up.top;
    addStopsWhereItCrosses(upper, lower);
    addStopsWhereItCrosses(lower, upper);
  }
  return plans;
}

}  // namespace mikami
