#include "router/check/metal/plate_maker.hpp"

#include "router/check/rules/reach.hpp"

namespace mikami {
namespace {

Plate plateOf(const Shape& shape) {
  return {.box = shape.box, .owner = shape.owner, .layer = shape.layer, .kind = shape.kind};
}

}  // namespace

const Obstruction* definitionOf(const Design& design, const Shape& shape) {
  if (shape.item < 0) return nullptr;
  if (shape.kind == ShapeKind::kBlockage) return &design.blockages[shape.item];
  if (shape.kind != ShapeKind::kObstruction || shape.instance == InstanceId::kNone) return nullptr;
  return &design.tech.macros[design.instances[shape.instance].macro].obstructions[shape.item];
}

void PlateMaker::addFixed(std::span<const Shape> shapes, std::span<const int32_t> chosen,
                          Plates& plates) {
  const Layer& layer = design_.tech.layers[shapes[chosen.front()].layer];
  parts_.clear();
  for (const int32_t i : chosen) {
    if (shapes[i].box.width() <= 0) continue;
    Plate part = plateOf(shapes[i]);
    part.source = part.polygon = i;
    if (part.isObstacle() && design_.tech.obstructionsAreNarrow) part.ruleWidth = minWidthOf(layer);
    const Obstruction* own = definitionOf(design_, shapes[i]);
    const bool hasOwnRules = own != nullptr && (own->spacing >= 0 || own->ruleWidth >= 0);
    if (hasOwnRules) {
      part.ownSpacing = own->spacing;
      part.ruleWidth = std::max(part.ruleWidth, own->ruleWidth);
    }
    (layer.isCut || hasOwnRules || chosen.size() == 1 ? plates : parts_).push_back(part);
  }
  if (parts_.empty()) return;
  merger_.forEachPolygon(parts_, [&](const Polygon& polygon) {
    plates.insert(plates.end(), polygon.plates.begin(), polygon.plates.end());
  });
}

bool PlateMaker::collectParts(std::span<const Shape> shapes, std::span<const int32_t> chosen,
                              const PlateSet& fixed, std::span<uint8_t> isAbsorbed) {
  const bool isCut = design_.tech.layers[shapes[chosen.front()].layer].isCut;
  parts_.clear();
  joined_.clear();
  for (const int32_t i : chosen) {
    const Shape& shape = shapes[i];
    if (shape.box.width() <= 0) continue;
    const size_t joinedBefore = joined_.size();
    const bool isBuried = fixed.anyOwnTouching(shape.owner, shape.box, [&](int32_t near) {
      const Plate& plate = fixed.plates[near];
      if (!isJoined(plate.box, shape.box)) return false;
      joined_.push_back(near);
      return contains(plate.box, shape.box);
    });
    if (isBuried || isCut) joined_.resize(joinedBefore);
    if (!isBuried) parts_.push_back(plateOf(shape));
  }
  for (const int32_t member : joined_) {
    if (isAbsorbed[member] == 0) absorbPolygon(fixed, member, isAbsorbed);
  }
  return !parts_.empty();
}

void PlateMaker::absorbPolygon(const PlateSet& fixed, size_t member,
                               std::span<uint8_t> isAbsorbed) {
  const Plates& plates = fixed.plates;
  size_t i = member;
  while (i > 0 && inOnePolygon(plates[i - 1], plates[member])) --i;
  for (; i < plates.size() && inOnePolygon(plates[i], plates[member]); ++i) {
    isAbsorbed[i] = 1;
    parts_.push_back(plates[i]);
  }
}

void PlateMaker::label(const Polygon& polygon, int32_t number, const PlateSet& fixed) {
  // Routed parts come first, so the plates start as routed ones.
  const bool hasFixedMetal = !polygon.parts.back().isRouted();
  for (Plate& plate : polygon.plates) {
    plate.polygon = number;
    if (!hasFixedMetal) continue;
    fixed.anyOwnTouching(plate.owner, boxOf(plate.box.low()), [&](int32_t i) {
      const Plate& before = fixed.plates[i];
      if (before.box != plate.box) return false;
      plate.kind = before.kind;
      plate.source = before.source;
      return true;
    });
  }
}

}  // namespace mikami
