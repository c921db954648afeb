#include "router/access/shape_index.hpp"

#include <algorithm>
#include <tuple>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

constexpr size_t kShapesThatRepayThreads = 10000;
/// A thread takes about a tenth of a millisecond of work at a time.
constexpr size_t kShapesPerRange = 32768;

void lengthen(std::span<const Shape>& run, const Shape& next) {
  run = {run.empty() ? &next : run.data(), run.size() + 1};
}

}  // namespace

ShapeIndex::ShapeIndex(const Design& design, std::span<const Shape> fixed)
    : ofInstance_(design.instances.size()),
      ofIoPin_(design.ioPins.size()),
      wiringOf_(design.nets.size()),
      surroundings_(design.tech.layers.size()) {
  // The shapes of instances come first, and are the most.
  const auto loose = std::ranges::partition_point(
      fixed, [](const Shape& shape) { return shape.instance != InstanceId::kNone; });
  const int chunk = fixed.size() < kShapesThatRepayThreads ? INT32_MAX : 1;
  shareOut(2, chunk, [&](int, int32_t job) {
    job == 0 ? indexLoose({loose, fixed.end()}, chunk)
             : indexInstances(design, {fixed.begin(), loose});
  });
}

void ShapeIndex::indexInstances(const Design& design, std::span<const Shape> shapes) {
  shareOutRanges(shapes.size(), kShapesPerRange, [&](size_t first, size_t stop) {
    for (size_t i = first; i < stop; ++i) {
      const InstanceId own = shapes[i].instance;
      if (i > 0 && shapes[i - 1].instance == own) continue;
      const auto isOther = [own](const Shape& shape) { return shape.instance != own; };
      ofInstance_[own] = {shapes.begin() + i,
                          std::find_if(shapes.begin() + i, shapes.end(), isOther)};
    }
  });
  outlines_.build(design.instances, [&design](const Instance& instance) {
    return outlineOf(design, static_cast<InstanceId>(&instance - design.instances.data()));
  });
}

void ShapeIndex::indexLoose(std::span<const Shape> shapes, int layersPerChunk) {
  for (const Shape& shape : shapes) {
    if (shape.kind == ShapeKind::kSpecial || shape.kind == ShapeKind::kBlockage)
      surroundings_[shape.layer].shapes.push_back(&shape);
    if (shape.kind == ShapeKind::kBlockage) continue;
    lengthen(shape.kind == ShapeKind::kPin ? ofIoPin_[shape.item] : wiringOf_[NetId{shape.owner}],
             shape);
  }
  shareOut(surroundings_.count(), layersPerChunk, [this](int, int32_t number) {
    OnLayer& layer = surroundings_[static_cast<LayerId>(number)];
    layer.index.build(layer.shapes, &Shape::box);
  });
}

std::span<const Shape> ShapeIndex::ofPin(PinRef pin) const {
  if (pin.instance == InstanceId::kNone) return ofIoPin_[pin.pin];
  // An instance's pins come in their order, and then its obstructions.
  const auto placeOf = [](const Shape& s) {
    return s.kind == ShapeKind::kPin ? s.item : INT32_MAX;
  };
  const std::span<const Shape> all = ofInstance_[pin.instance];
  return {std::ranges::lower_bound(all, pin.pin, {}, placeOf),
          std::ranges::upper_bound(all, pin.pin, {}, placeOf)};
}

std::vector<Shape> ShapeIndex::neighbours(const Box& box, InstanceId own) const {
  std::vector<Shape> shapes;
  outlines_.forEachTouching(box, [&](int32_t other) {
    if (InstanceId{other} == own) return;
    std::ranges::copy_if(ofInstance_[InstanceId{other}], std::back_inserter(shapes),
                         [&box](const Shape& shape) { return touches(shape.box, box); });
  });
  return shapes;
}

std::vector<Shape> ShapeIndex::surroundings(const Box& box, LayerId highest) const {
  std::vector<Shape> shapes;
  const auto add = [&](const Shape& whole) {
    Shape& shape = shapes.emplace_back(whole);
    const Coord width = shape.box.width();
    const bool isTall = shape.box.dy() > shape.box.dx();
    shape.box = overlap(shape.box, grown(box, isTall ? width : 0, isTall ? 0 : width));
    if (shape.box.width() < width) shape.box = overlap(whole.box, grown(box, width));
  };
  for (const OnLayer& layer : std::span(surroundings_.data(), indexOf(highest) + 1))
    layer.index.forEachTouching(box, [&](int32_t i) { add(*layer.shapes[i]); });
  std::ranges::sort(shapes, {}, [](const Shape& s) {
    return std::tuple(s.layer, s.box.xlo, s.box.ylo, s.box.xhi, s.box.yhi, s.owner, s.item);
  });
  return shapes;
}

}  // namespace mikami
