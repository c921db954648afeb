#include "router/check/scene_checker.hpp"

#include <utility>

#include "router/check/metal/plate_maker.hpp"
#include "router/check/rules/rules.hpp"
#include "router/parallel/atomics.hpp"
#include "router/parallel/hash.hpp"

namespace mikami {

namespace {

/// Room for the scenes that differ, of which real designs have up to some hundred thousand.
constexpr size_t kKnownScenesPerInstance = 16;
constexpr size_t kLeastKnownScenes = size_t{1} << 14U;
constexpr size_t kMostKnownScenes = size_t{1} << 19U;

/// Of all that the rules can tell of a scene: not its place, nor the numbers of its owners.
uint64_t fingerprintOf(const Design& design, std::span<const Shape> shapes) {
  const Coord grid = std::max(design.tech.manufacturingGrid, 1);
  const Point first = shapes.empty() ? Point{} : shapes.front().box.low();
  const Point shift{first.x % grid - first.x, first.y % grid - first.y};
  uint64_t hash = hashOf(shapes.size());
  for (const Shape& shape : shapes) {
    const Box box = moved(shape.box, shift);
    const auto owner = std::ranges::find(shapes, shape.owner, &Shape::owner) - shapes.begin();
    uint64_t own = hashOf(packed(box.xlo, box.ylo), packed(box.xhi, box.yhi),
                          packed(indexOf(shape.layer), static_cast<int32_t>(shape.kind)), owner);
    if (!design.tech.wireRules.empty() && shape.owner < design.nets.count())
      own = hashOf(own, indexOf(design.nets[NetId{shape.owner}].rule));
    if (const Obstruction* rules = definitionOf(design, shape))
      own = hashOf(own, packed(rules->spacing, rules->ruleWidth));
    hash = hashOf(hash, own);
  }
  return hash;
}

}  // namespace

struct SceneChecker::Scratch {
  explicit Scratch(const Design& checked)
      : design(checked),
        reaches(reachOfLayers(checked)),
        maker(checked),
        fixed(reaches.size()),
        routed(reaches.size()),
        isInUse(reaches.size()) {}

  void sortOut(std::span<const Shape> shapes);
  void mergeFixed(std::span<const Shape> shapes);
  void mergeRouted(std::span<const Shape> shapes, Markers& markers);

  const Design& design;
  IdVector<LayerId, Reach> reaches;
  PlateMaker maker;
  FixedMetal fixed;
  RoutedMetal routed;
  IdVector<LayerId, uint8_t> isInUse;
  std::vector<LayerId> layersInUse;
  std::vector<int32_t> routedShapes;
  std::vector<int32_t> fixedShapes;
  std::vector<Violation> found;
};

void SceneChecker::Scratch::sortOut(std::span<const Shape> shapes) {
  for (const LayerId layer : layersInUse) {
    isInUse[layer] = 0;
    for (PlateSet* set : {&fixed[layer], &routed[layer].merged}) {
      set->plates.clear();
      reaches[layer].buildIndex(*set);
    }
  }
  layersInUse.clear();
  routedShapes.clear();
  fixedShapes.clear();
  for (int32_t i = 0; i < std::ssize(shapes); ++i) {
    const Shape& shape = shapes[i];
    if (std::exchange(isInUse[shape.layer], 1) == 0) layersInUse.push_back(shape.layer);
    (shape.kind == ShapeKind::kRouted ? routedShapes : fixedShapes).push_back(i);
  }
}

void SceneChecker::Scratch::mergeFixed(std::span<const Shape> shapes) {
  forEachOwnerAndLayer(shapes, fixedShapes, [&](std::span<const int32_t> group) {
    maker.addFixed(shapes, group, fixed[shapes[group.front()].layer].plates);
  });
  for (const LayerId layer : layersInUse) {
    reaches[layer].buildIndex(fixed[layer]);
    routed[layer].isAbsorbed.assign(fixed[layer].plates.size(), 0);
  }
}

void SceneChecker::Scratch::mergeRouted(std::span<const Shape> shapes, Markers& markers) {
  forEachOwnerAndLayer(shapes, routedShapes, [&](std::span<const int32_t> group) {
    const LayerId layer = shapes[group.front()].layer;
    Plates& plates = routed[layer].merged.plates;
    maker.forEachRoutedPolygon(
        shapes, group, fixed[layer], routed[layer].isAbsorbed, [&](const Polygon& polygon) {
          checkPolygon(design, polygon, Scope::kScene, markers);
          plates.insert(plates.end(), polygon.plates.begin(), polygon.plates.end());
        });
  });
  for (const LayerId layer : layersInUse) reaches[layer].buildIndex(routed[layer].merged);
}

SceneChecker::SceneChecker(const Design& design)
    : scratch_(std::make_unique<Scratch>(design)),
      known_(std::make_shared<std::vector<uint64_t>>(
          std::clamp(kKnownScenesPerInstance * design.instances.size(), kLeastKnownScenes,
                     kMostKnownScenes))) {}

SceneChecker::SceneChecker(const SceneChecker& other)
    : scratch_(std::make_unique<Scratch>(other.scratch_->design)), known_(other.known_) {}

SceneChecker::~SceneChecker() = default;

bool SceneChecker::isClean(std::span<const Shape> shapes) {
  const uint64_t fingerprint = fingerprintOf(scratch_->design, shapes);
  uint64_t& entry = (*known_)[fingerprint % known_->size()];
  if (const uint64_t known = Atomic::load(entry); known / 2 == fingerprint / 2)
    return known % 2 == 1;
  const bool hasNoFault = countFaults(shapes, 1) == 0;
  Atomic::exchange(entry, fingerprint / 2 * 2 + (hasNoFault ? 1 : 0));
  return hasNoFault;
}

size_t SceneChecker::countFaults(std::span<const Shape> shapes, size_t enough) {
  Scratch& scene = *scratch_;
  scene.found.clear();
  Markers markers(shapes, scene.found);
  scene.sortOut(shapes);
  scene.mergeFixed(shapes);
  scene.mergeRouted(shapes, markers);
  for (const LayerId layer : scene.layersInUse) {
    const LayerView view(scene.design, scene.fixed, scene.routed, layer);
    for (const Plate& plate : scene.routed[layer].merged.plates) {
      if (scene.found.size() >= enough) return scene.found.size();
      if (plate.isRouted()) checkNeighbours(view, scene.reaches[layer], plate, markers);
    }
  }
  return scene.found.size();
}

}  // namespace mikami
