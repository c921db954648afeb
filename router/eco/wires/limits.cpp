#include "router/eco/wires/limits.hpp"

#include "router/grid/grid_plan.hpp"
#include "router/model/shapes.hpp"

namespace mikami {

Wire partOf(const Wire& wire, Stretch stretch) {
  const auto extensionAt = [&wire](Point end) {
    if (end == wire.from) return wire.fromExtension;
    return end == wire.to ? wire.toExtension : wire.width / 2;
  };
  Point from = pointAt(wire, stretch.low);
  Point to = pointAt(wire, stretch.high);
  if (wire.from != boxOf(wire.from, wire.to).low()) std::swap(from, to);
  return {wire.layer, from, to, wire.width, extensionAt(from), extensionAt(to)};
}

Limits::Limits(const Design& design, EcoLimits limits)
    : tech_(design.tech),
      given_(std::move(limits)),
      region_(given_.region.value_or(grown(Box{}, kMaxCoord))),
      step_(mikami::placementStep(design)) {
  std::ranges::sort(given_.frozenNets);
  // Wires are cut at its edges, which must be places that can be written and made.
  region_ = {-floorTo(-region_.xlo, step_), -floorTo(-region_.ylo, step_),
             floorTo(region_.xhi, step_), floorTo(region_.yhi, step_)};
}

bool Limits::isFrozen(NetId net) const {
  return std::ranges::binary_search(given_.frozenNets, net);
}

bool Limits::isFrozen(LayerId layer) const {
  return std::ranges::count(given_.frozenLayers, layer) > 0;
}

bool Limits::allows(const LayerBox& shape) const {
  return contains(region_, shape.box) && !isFrozen(shape.layer);
}

bool Limits::allows(const PlacedVia& via) const {
  return std::ranges::all_of(tech_.vias[via.via].shapes, [&](const LayerBox& shape) {
    return allows({shape.layer, moved(oriented(shape.box, via.orientation), via.at)});
  });
}

Stretch Limits::freeStretch(const Wire& wire) const {
  const bool inY = isVertical(wire);
  const Stretch across = stretchOf(boxOf(wire), !inY);
  const Stretch room = stretchOf(region_, !inY);
  if (isFrozen(wire.layer) || across.low < room.low || across.high > room.high) return {};
  const Stretch metal = stretchOf(boxOf(wire), inY);
  const Stretch inside = stretchOf(region_, inY);
  Stretch free = stretchOf(wire);
  // An end whose metal lies outside keeps a little wire to carry it.
  if (metal.low < inside.low) free.low = -floorTo(-std::max(inside.low, free.low + 1), step_);
  if (metal.high > inside.high) free.high = floorTo(std::min(inside.high, free.high - 1), step_);
  return free;
}

}  // namespace mikami
