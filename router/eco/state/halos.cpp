#include "router/eco/state/halos.hpp"

#include "router/grid/grid_plan.hpp"

namespace mikami {
namespace {

Coord largestNear(const IdVector<LayerId, Coord>& values, LayerId layer, int layersApart) {
  const int32_t stop = std::min(indexOf(layer) + layersApart + 1, values.count());
  return *std::max_element(values.begin() + std::max(indexOf(layer) - layersApart, 0),
                           values.begin() + stop);
}

/// The shapes of the vias that `NETS` has, or that the router may add.
std::vector<LayerBox> routedViaShapes(const Design& design) {
  IdVector<ViaId, uint8_t> isUsed(design.tech.vias.size());
  for (const Net& net : design.nets) {
    for (const PlacedVia& via : net.wiring.vias) isUsed[via.via] = 1;
  }
  for (int32_t i = 0; i < design.tech.layers.count(); ++i) {
    for (const ViaFigures& via : viasAbove(design.tech, static_cast<LayerId>(i)))
      isUsed[via.via] = 1;
  }
  for (const WireRule& rule : design.tech.wireRules) {
    for (const ViaId via : rule.vias) isUsed[via] = 1;
  }
  std::vector<LayerBox> shapes;
  for (int32_t i = 0; i < isUsed.count(); ++i) {
    if (isUsed.at(i) != 0)
      std::ranges::copy(design.tech.vias.at(i).shapes, std::back_inserter(shapes));
  }
  return shapes;
}

IdVector<LayerId, Coord> widestRouted(const Design& design) {
  IdVector<LayerId, Coord> widest;
  for (const Layer& layer : design.tech.layers) widest.add(layer.width);
  const auto note = [&widest](LayerId layer, Coord width) {
    widest[layer] = std::max(widest[layer], width);
  };
  for (const WireRule& rule : design.tech.wireRules) {
    for (int32_t i = 0; i < widest.count(); ++i)
      note(static_cast<LayerId>(i), rule.layers.at(i).width);
  }
  for (const Net& net : design.nets) {
    for (const LayerBox& patch : net.wiring.patches) note(patch.layer, patch.box.width());
  }
  for (const LayerBox& shape : routedViaShapes(design)) note(shape.layer, shape.box.width());
  return widest;
}

}  // namespace

Halos::Halos(const Design& design) : reaches(reachOfLayers(design)) {
  const IdVector<LayerId, Coord> widest = widestRouted(design);
  for (int32_t i = 0; i < reaches.count(); ++i) {
    // Two shapes side by side merge into one of twice the width.
    markers.add(reaches.at(i).context(2 * widest.at(i)));
  }
  for (int32_t i = 0; i < reaches.count(); ++i) {
    const Coord toMarker = largestNear(markers, static_cast<LayerId>(i), kLayersToMarker);
    wires.add(toMarker + markers.at(i));
    fixed.add(toMarker + reaches.at(i).context());
  }
}

LayerBox Halos::ofFixed(const LayerBox& shape) const {
  const Coord further = reaches[shape.layer].context(shape.box.width()) - markers[shape.layer];
  return {shape.layer, grown(shape.box, std::max(further, 0))};
}

Places::Places(std::span<const LayerBox> places) : places_(places) {
  for (const LayerBox& place : places) hull_ = hull(hull_, place.box);
  index_.build(places, &LayerBox::box);
}

std::vector<Box> Places::boxes() const {
  std::vector<Box> boxes(places_.size());
  std::ranges::transform(places_, boxes.begin(), &LayerBox::box);
  return boxes;
}

}  // namespace mikami
