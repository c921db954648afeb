#include "router/eco/wires/wire_edits.hpp"

#include "router/check/metal/plate.hpp"

namespace mikami {
namespace {

bool meets(const LayerBox& place, LayerId layer, const Box& box) {
  return (place.layer == LayerId::kNone || place.layer == layer) && touches(place.box, box);
}

void appendRemains(const Wire& wire, const Limits& limits, std::span<const LayerBox> places,
                   std::vector<Wire>& wires) {
  const Box metal = boxOf(wire);
  const Coord step = limits.placementStep();
  std::vector<Stretch> gaps;
  for (const LayerBox& place : places) {
    if (!meets(place, wire.layer, metal)) continue;
    const Stretch free = limits.freeStretch(wire);
    const Stretch hit = stretchOf(grown(place.box, wire.width), isVertical(wire));
    const Stretch gap{std::max(floorTo(hit.low, step), free.low),
                      std::min(-floorTo(-hit.high, step), free.high)};
    if (!gap.empty() || (wire.from == wire.to && limits.allows({wire.layer, metal}))) {
      gaps.push_back(gap);
    }
  }
  if (gaps.empty()) {
    wires.push_back(wire);
    return;
  }
  std::ranges::sort(gaps, {}, &Stretch::low);
  Stretch rest = stretchOf(wire);
  for (const Stretch gap : gaps) {
    if (rest.low < gap.low && !rest.empty()) wires.push_back(partOf(wire, {rest.low, gap.low}));
    rest.low = std::max(rest.low, gap.high);
  }
  if (!rest.empty()) wires.push_back(partOf(wire, rest));
}

auto orderOf(const LayerBox& shape) { return std::tuple(shape.layer, sortKey(shape.box)); }

std::vector<LayerBox> sortedShapes(const Technology& tech, const Wiring& wiring) {
  std::vector<Shape> shapes;
  appendShapes(tech, wiring, NetId{0}, ShapeKind::kRouted, shapes);
  std::vector<LayerBox> boxes;
  boxes.reserve(shapes.size());
  for (const Shape& shape : shapes) boxes.push_back({shape.layer, shape.box});
  std::ranges::sort(boxes, {}, orderOf);
  return boxes;
}

/// Takes off the box an end that the other covers, as what is left of a long wire does.
void shorten(Box& box, const Box& other) {
  if (!touches(box, other)) return;
  if (other.ylo <= box.ylo && box.yhi <= other.yhi) {
    if (other.xlo <= box.xlo) box.xlo = std::min(other.xhi, box.xhi);
    if (other.xhi >= box.xhi) box.xhi = std::max(other.xlo, box.xlo);
  } else if (other.xlo <= box.xlo && box.xhi <= other.xhi) {
    if (other.ylo <= box.ylo) box.ylo = std::min(other.yhi, box.yhi);
    if (other.yhi >= box.yhi) box.yhi = std::max(other.ylo, box.ylo);
  }
}

void appendUncovered(const std::vector<LayerBox>& shapes, const std::vector<LayerBox>& cover,
                     std::vector<LayerBox>& places) {
  for (LayerBox shape : shapes) {
    for (const LayerBox& other : cover) {
      if (other.layer == shape.layer) shorten(shape.box, other.box);
    }
    if (shape.box.width() > 0) places.push_back(shape);
  }
}

}  // namespace

Wiring withoutMetalAt(const Technology& tech, const Net& net, const Limits& limits,
                      std::span<const LayerBox> places) {
  const auto isHit = [places](const LayerBox& shape) {
    return std::ranges::any_of(
        places, [&shape](const LayerBox& place) { return meets(place, shape.layer, shape.box); });
  };
  const Wiring& all = net.wiring;
  Wiring left{{all.wires.begin(), all.wires.begin() + net.fixed.wires},
              {all.vias.begin(), all.vias.begin() + net.fixed.vias},
              {all.patches.begin(), all.patches.begin() + net.fixed.patches}};
  for (const Wire& wire : std::span(all.wires).subspan(net.fixed.wires)) {
    appendRemains(wire, limits, places, left.wires);
  }
  for (const PlacedVia& via : std::span(all.vias).subspan(net.fixed.vias)) {
    const bool goes = std::ranges::any_of(tech.vias[via.via].shapes, [&](const LayerBox& shape) {
      return isHit({shape.layer, moved(oriented(shape.box, via.orientation), via.at)});
    });
    if (!goes || !limits.allows(via)) left.vias.push_back(via);
  }
  for (const LayerBox& patch : std::span(all.patches).subspan(net.fixed.patches)) {
    if (!isHit(patch) || !limits.allows(patch)) left.patches.push_back(patch);
  }
  return left;
}

std::vector<LayerBox> placesThatDiffer(const Technology& tech, const Wiring& a, const Wiring& b) {
  const std::vector<LayerBox> ofA = sortedShapes(tech, a);
  const std::vector<LayerBox> ofB = sortedShapes(tech, b);
  std::vector<LayerBox> onlyA;
  std::vector<LayerBox> onlyB;
  std::ranges::set_difference(ofA, ofB, std::back_inserter(onlyA), {}, orderOf, orderOf);
  std::ranges::set_difference(ofB, ofA, std::back_inserter(onlyB), {}, orderOf, orderOf);
  std::vector<LayerBox> places;
  appendUncovered(onlyA, onlyB, places);
  appendUncovered(onlyB, onlyA, places);
  return places;
}

}  // namespace mikami
