#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// The side that, as the right one, makes `dx` the width of a wire in the preferred direction.
Side acrossWires(const Layer& layer) { return layer.isVertical ? Side::kRight : Side::kTop; }

bool isTrack(const Design& design, LayerId id, Coord at) {
  const Layer& layer = design.tech.layers[id];
  bool hasPattern = false;
  for (const TrackPattern& tracks : design.tracks) {
    if (tracks.layer != id || tracks.isVertical != layer.isVertical) continue;
    hasPattern = true;
    const Coord offset = at - tracks.start;
    const Coord number = tracks.step > 0 ? offset / tracks.step : 0;
    if (0 <= number && number < tracks.count && number * tracks.step == offset) return true;
  }
  if (hasPattern) return false;
  const Coord pitch = layer.isVertical ? layer.pitch.x : layer.pitch.y;
  const Point first = design.die.low() + layer.offset;
  return pitch == 0 || (at - (layer.isVertical ? first.x : first.y)) % pitch == 0;
}

}  // namespace

// The rule is about wires of the default width. Wider ones may run any way and anywhere.

void checkRightWay(const Layer& layer, const Polygon& polygon, Markers& markers) {
  if (!layer.rules.metal.isRightWayOnGridOnly) return;
  const Side along = turned(acrossWires(layer), 1);
  for (const Plate& plate : polygon.plates) {
    const Box box = facing(along, plate.box);
    if (plate.isRouted() && box.dx() == layer.width && box.dy() > layer.width &&
        !polygon.lengthensFixed(plate, along)) {
      markers.add(ViolationKind::kWrongWay, plate.box, plate);
    }
  }
}

void checkOnTrack(const Design& design, const Polygon& polygon, Markers& markers) {
  const LayerId id = polygon.parts.front().layer;
  const Layer& layer = design.tech.layers[id];
  if (!layer.rules.metal.isRightWayOnGridOnly) return;
  const Side across = acrossWires(layer);
  for (const Plate& plate : polygon.plates) {
    const Box box = facing(across, plate.box);
    if (plate.isRouted() && box.dx() == layer.width && !isTrack(design, id, box.centre().x) &&
        !polygon.lengthensFixed(plate, across)) {
      markers.add(ViolationKind::kOffTrack, plate.box, plate);
    }
  }
}

}  // namespace mikami
