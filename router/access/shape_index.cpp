#include "router/access/shape_index.hpp"

// Boost.Geometry itself includes headers that Boost has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS

#include <algorithm>
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <tuple>

#include "router/check/metal/box_index.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

namespace geometry = boost::geometry;
using TreePoint = geometry::model::point<Coord, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
using Entry = std::pair<TreeBox, const Shape*>;
constexpr size_t kEntriesPerNode = 16;
constexpr size_t kShapesThatRepayThreads = 10000;
using Tree = geometry::index::rtree<Entry, geometry::index::linear<kEntriesPerNode>>;

TreeBox treeBox(const Box& box) { return {{box.xlo, box.ylo}, {box.xhi, box.yhi}}; }

void lengthen(std::span<const Shape>& run, const Shape& next) {
  run = {run.empty() ? &next : run.data(), run.size() + 1};
}

}  // namespace

struct ShapeIndex::Trees {
  std::vector<Tree> byLayer;
  BoxIndex instances;  ///< By their outlines.
};

ShapeIndex::ShapeIndex(const Design& design, std::span<const Shape> fixed)
    : ofInstance_(design.instances.size()),
      ofIoPin_(design.ioPins.size()),
      wiringOf_(design.nets.size()),
      trees_(std::make_unique<Trees>()) {
  const int chunk = fixed.size() < kShapesThatRepayThreads ? INT32_MAX : 1;
  // The shapes of instances come first, and are the most.
  const auto loose = std::ranges::partition_point(
      fixed, [](const Shape& shape) { return shape.instance != InstanceId::kNone; });
  std::vector<std::vector<Entry>> entries(design.tech.layers.size());
  for (const Shape& shape : std::span(loose, fixed.end())) {
    if (shape.kind == ShapeKind::kSpecial || shape.kind == ShapeKind::kBlockage) {
      entries[indexOf(shape.layer)].emplace_back(treeBox(shape.box), &shape);
    }
    if (shape.kind == ShapeKind::kBlockage) continue;
    lengthen(shape.kind == ShapeKind::kPin ? ofIoPin_[shape.item] : wiringOf_[NetId{shape.owner}],
             shape);
  }
  trees_->byLayer.resize(entries.size());
  shareOut(std::ssize(entries) + 2, chunk, [&](int, int32_t task) {
    if (task == 0) {
      for (const Shape& shape : std::span(fixed.begin(), loose))
        lengthen(ofInstance_[shape.instance], shape);
    } else if (task == 1) {
      trees_->instances.build(design.instances, [&design](const Instance& instance) {
        return outlineOf(design, static_cast<InstanceId>(&instance - design.instances.data()));
      });
    } else {
      trees_->byLayer[task - 2] = Tree(entries[task - 2]);
    }
  });
}

ShapeIndex::~ShapeIndex() = default;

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
  trees_->instances.forEachTouching(box, [&](int32_t other) {
    if (InstanceId{other} == own) return;
    std::ranges::copy_if(ofInstance_[InstanceId{other}], std::back_inserter(shapes),
                         [&box](const Shape& shape) { return touches(shape.box, box); });
  });
  return shapes;
}

std::vector<Shape> ShapeIndex::surroundings(const Box& box, LayerId highest) const {
  std::vector<Shape> shapes;
  const auto add = [&](const Entry& entry) {
    Shape& shape = shapes.emplace_back(*entry.second);
    const Coord width = shape.box.width();
    const bool isTall = shape.box.dy() > shape.box.dx();
    shape.box = overlap(shape.box, grown(box, isTall ? width : 0, isTall ? 0 : width));
    if (shape.box.width() < width) shape.box = overlap(entry.second->box, grown(box, width));
  };
  for (const Tree& tree : std::span(trees_->byLayer).first(indexOf(highest) + 1)) {
    tree.query(geometry::index::intersects(treeBox(box)),
               boost::make_function_output_iterator(add));
  }
  std::ranges::sort(shapes, {}, [](const Shape& s) {
    return std::tuple(s.layer, s.box.xlo, s.box.ylo, s.box.xhi, s.box.yhi, s.owner, s.item);
  });
  return shapes;
}

}  // namespace mikami
