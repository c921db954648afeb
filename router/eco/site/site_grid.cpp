#include "router/eco/site/site_grid.hpp"

#include <algorithm>

namespace mikami {
namespace {

/// A shorter wire off the tracks is a stub to a pin, and no sign of a track.
constexpr Coord kShortestTrackInPitches = 4;

std::vector<Coord> within(const Axis& axis, Coord low, Coord high) {
  const IndexRange range = axis.within(low, high);
  return {axis.at + range.first, axis.at + range.stop};
}

std::vector<LayerPlan> layersWithin(const GridPlan& whole, const Box& box, const Box& region) {
  std::vector<LayerPlan> plans;
  for (const GridLayer& layer : whole.layers()) {
    const Box metal =
        hull(grown(Box{}, layer.halfWidth), hull(layer.up.bottom.box, layer.downPad.box));
    const Box room = overlap(box, {region.xlo - metal.xlo, region.ylo - metal.ylo,
                                   region.xhi - metal.xhi, region.yhi - metal.yhi});
    LayerPlan plan{layer, within(layer.x, room.xlo, room.xhi), within(layer.y, room.ylo, room.yhi)};
    // A site can be too small for the coarse tracks of the top layers.
    if (plan.xs.empty() || plan.ys.empty()) break;
    plans.push_back(std::move(plan));
  }
  if (!plans.empty()) plans.back().layer.up = {};
  return plans;
}

/// Adds it if it lies between two that are there.
void addCoordinate(Coord at, std::vector<Coord>& rising) {
  const auto next = std::ranges::lower_bound(rising, at);
  if (next != rising.begin() && next != rising.end() && *next != at) rising.insert(next, at);
}

/// Makes the centre line of a plain wire a track, with cells where it crosses the layers next to
/// it.
void addTrackOf(const Design& cutout, const Box& wire, int index, std::vector<LayerPlan>& plans) {
  const GridLayer& layer = plans[index].layer;
  const bool isVertical = layer.isVertical;
  const Coord track = isVertical ? wire.centre().x : wire.centre().y;
  if ((isVertical ? wire.dx() : wire.dy()) != 2 * layer.halfWidth ||
      wire.length() < kShortestTrackInPitches * layer.pitch || !layer.carriesWires() ||
      cutout.tech.layers[layer.layer].rules.metal.isRightWayOnGridOnly ||
      track % placementStep(cutout) != 0) {
    return;
  }
  for (int k = std::max(index - 1, 0); k <= index + 1 && k < std::ssize(plans); ++k) {
    if (k == index || plans[k].layer.isVertical != isVertical) {
      addCoordinate(track, isVertical ? plans[k].xs : plans[k].ys);
    }
  }
}

}  // namespace

GridPlan siteGrid(const GridPlan& whole, const Design& cutout, const Box& box, const Box& region) {
  std::vector<LayerPlan> plans = layersWithin(whole, box, region);
  for (const Net& net : cutout.nets) {
    for (const LayerBox& shape : net.wiring.patches) {
      const int index = whole.find(shape.layer);
      if (index >= 0 && index < std::ssize(plans)) addTrackOf(cutout, shape.box, index, plans);
    }
  }
  return GridPlan(plans);
}

}  // namespace mikami
