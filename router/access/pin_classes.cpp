#include "router/access/pin_classes.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "router/parallel/atomics.hpp"
#include "router/parallel/hash.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kInstancesPerChunk = 256;
constexpr int kNetsPerChunk = 1024;
/// A pin can take milliseconds.
constexpr int kModelsPerChunk = 4;
/// Tracks and power wiring further from an instance than this do not change its access points.
constexpr int kNearInPitches = 2;
/// Owners that no net has, for the metal around a pin. Each other pin has a number below them.
constexpr int32_t kObstructionOwner = INT32_MAX;
constexpr int32_t kSurroundingsOwner = INT32_MAX - 1;

struct Class {
  std::vector<Coord> key;
  int32_t firstModel = -1;
};

LayerId highestSignalLayer(const Macro& macro) {
  LayerId highest{0};
  for (const MacroPin& pin : macro.pins) {
    if (pin.isSupply) continue;
    for (const LayerBox& shape : pin.shapes) highest = std::max(highest, shape.layer);
  }
  return highest;
}

void appendCoordinates(const Axis& axis, Coord low, Coord high, Coord origin,
                       std::vector<Coord>& key) {
  const IndexRange range = axis.within(low, high);
  key.push_back(range.size());
  for (int i = range.first; i < range.stop; ++i) key.push_back(axis.at[i] - origin);
}

AccessPoint moved(AccessPoint point, Point by) {
  point.contact = point.contact + by;
  point.cell = point.cell + by;
  return point;
}

bool reachesFar(const AccessPoint& point) { return point.lead != 0 || point.breaksRule; }

}  // namespace

AccessPoint* PointRun::writeTo(AccessPoint* next) const {
  for (const std::span<const AccessPoint> points : {ofClass, std::span(own)}) {
    for (const AccessPoint& point : points) {
      *next = moved(point, offset);
      next++->instance = instance;
    }
  }
  return next;
}

PinClasses::PinClasses(const Design& design, const ShapeIndex& shapes, const GridPlan& plan,
                       std::span<const ViaFigures> vias, std::span<const FigureRules> rules,
                       std::span<AccessFinder> finders)
    : design_(design),
      shapes_(shapes),
      plan_(plan),
      vias_(vias),
      rules_(rules),
      firstModel_(design.instances.size(), -1) {
  classify();
  chooseModels();
  std::vector<Model*> used;
  for (Model& model : models_) {
    if (model.pin.instance != InstanceId::kNone) used.push_back(&model);
  }
  shareOut(std::ssize(used), kModelsPerChunk,
           [&](int thread, int32_t i) { solve(*used[i], finders[thread]); });
}

/// A supply pin may lie on layers that the key leaves out, and belongs with the power wiring.
bool PinClasses::hasClass(PinRef pin) const {
  return pin.instance != InstanceId::kNone &&
         !design_.tech.macros[design_.instances[pin.instance].macro].pins[pin.pin].isSupply;
}

std::vector<Shape> PinClasses::surroundings(const Box& box, LayerId pinLayer, int pitches) const {
  const LayerId above = nextRoutingLayer(design_.tech, pinLayer, 1);
  return shapes_.surroundings(grown(box, pitches * plan_.pitch()), std::max(above, pinLayer));
}

std::vector<Coord> PinClasses::keyOf(InstanceId id) const {
  const Instance& instance = design_.instances[id];
  const Macro& macro = design_.tech.macros[instance.macro];
  const Box outline = outlineOf(design_, id);
  const LayerId highest = highestSignalLayer(macro);
  const Coord step = placementStep(design_);
  std::vector<Coord> key{indexOf(instance.macro), static_cast<Coord>(instance.orientation),
                         instance.at.x % step, instance.at.y % step};
  const auto appendBox = [&](const Box& box) {
    const Box b = moved(box, Point{} - instance.at);
    key.insert(key.end(), {b.xlo, b.ylo, b.xhi, b.yhi});
  };
  appendBox(overlap(design_.die, grown(outline, kNearInPitches * plan_.pitch())));
  for (const GridLayer& layer : plan_.layers()) {
    const Box near = grown(outline, kNearInPitches * std::max(layer.pitch, plan_.pitch()));
    appendCoordinates(layer.x, near.xlo, near.xhi, instance.at.x, key);
    appendCoordinates(layer.y, near.ylo, near.yhi, instance.at.y, key);
    if (layer.layer > highest) break;
  }
  for (const Shape& shape : surroundings(outline, highest, kNearInPitches)) {
    key.push_back(indexOf(shape.layer));
    appendBox(shape.box);
  }
  return key;
}

template <class Visit>
void PinClasses::shareOutPins(Visit visit) const {
  shareOut(design_.nets.count(), kNetsPerChunk, [&](int, int32_t i) {
    const NetId net{design_.nets.count() - 1 - i};
    const std::vector<PinRef>& pins = design_.nets[net].pins;
    for (size_t k = pins.size(); k-- > 0;) {
      if (hasClass(pins[k])) visit(pins[k], packed(indexOf(net), static_cast<int32_t>(k)));
    }
  });
}

/// The last pin of each kind stands for the others.
void PinClasses::chooseModels() {
  std::vector<uint64_t> places(models_.size());
  const auto slotOf = [this](PinRef pin) { return firstModel_[pin.instance] + pin.pin; };
  shareOutPins([&](PinRef pin, uint64_t place) { Atomic::max(places[slotOf(pin)], place); });
  shareOutPins([&](PinRef pin, uint64_t place) {
    if (places[slotOf(pin)] == place) models_[slotOf(pin)].pin = pin;
  });
}

void PinClasses::classify() {
  shareOutPins([this](PinRef pin, uint64_t) { Atomic::max(firstModel_[pin.instance], 0); });
  std::vector<InstanceId> used;
  for (int32_t i = 0; i < firstModel_.count(); ++i) {
    if (firstModel_[InstanceId{i}] == 0) used.push_back(InstanceId{i});
  }
  // A key is hashed once, and each shard of the classes has a lock of its own.
  constexpr size_t kShards = 256;
  struct Shard {
    std::mutex lock;
    std::unordered_multimap<size_t, Class> classes;
  };
  std::vector<Shard> shards(std::min(kShards, used.size()));
  std::vector<Class*> classOf(used.size());
  shareOut(std::ssize(used), kInstancesPerChunk, [&](int, int32_t i) {
    std::vector<Coord> key = keyOf(used[i]);
    const size_t hash = boost::hash_value(key);
    Shard& shard = shards[hash % shards.size()];
    const std::scoped_lock locked(shard.lock);
    auto [found, stop] = shard.classes.equal_range(hash);
    while (found != stop && found->second.key != key) ++found;
    if (found == stop) found = shard.classes.emplace(hash, Class{std::move(key)});
    classOf[i] = &found->second;
  });

  size_t models = 0;
  for (size_t i = 0; i < used.size(); ++i) {
    int32_t& first = classOf[i]->firstModel;
    if (first < 0) {
      first = static_cast<int32_t>(models);
      models += design_.tech.macros[design_.instances[used[i]].macro].pins.size();
    }
    firstModel_[used[i]] = first;
  }
  resizeLarge(models_, models);
}

std::vector<AccessPoint> PinClasses::solve(PinRef pin, View view, AccessFinder& finder) const {
  const std::span<const Shape> own = shapes_.ofPin(pin);
  if (own.empty()) return {};
  Box box = emptyBox();
  LayerId highest{0};
  for (const Shape& shape : own) {
    box = hull(box, shape.box);
    highest = std::max(highest, shape.layer);
  }
  std::vector<Shape> scene = surroundings(
      box, highest, view == View::kFar ? AccessFinder::kFarSceneInPitches : kNearInPitches);
  if (pin.instance == InstanceId::kNone) {
    scene.insert(scene.end(), own.begin(), own.end());
    return finder.find(own, scene);
  }
  if (view != View::kClass) {
    const Box near = grown(box, kNearInPitches * plan_.pitch());
    std::ranges::copy(shapes_.neighbours(near, pin.instance), std::back_inserter(scene));
  } else {
    // In other instances of the class, all of this may belong to other nets.
    for (Shape& shape : scene) shape.owner = kSurroundingsOwner;
  }
  for (Shape shape : shapes_.ofInstance(pin.instance)) {
    if (shape.kind == ShapeKind::kObstruction) {
      shape.owner = kObstructionOwner;
    } else if (shape.item != pin.pin) {
      shape.owner = kSurroundingsOwner - 1 - shape.item;
    }
    scene.push_back(shape);
  }
  return finder.find(own, scene);
}

template <class Test>
bool PinClasses::anyExposed(const AccessPoint& point, const Box& outline, Test test) const {
  bool holds = false;
  forEachAccessFigure(point, plan_.layers().data(), vias_.data(), [&](const Figure& figure) {
    const Box zone = grown(figure.box, rules_[indexOf(figure.layer)].routedReach);
    if (holds || figure.layer >= plan_.layers()[point.layer].layer || contains(outline, zone))
      return;
    holds = test(figure, zone);
  });
  return holds;
}

void PinClasses::solve(Model& model, AccessFinder& finder) const {
  model.points = solve(model.pin, View::kClass, finder);
  model.reachesFar = std::ranges::any_of(model.points, reachesFar);
  const Box outline = outlineOf(design_, model.pin.instance);
  const auto isSheltered = [&](const AccessPoint& point) {
    return point.hasVia() &&
           !anyExposed(point, outline, [](const Figure&, const Box&) { return true; });
  };
  model.mayBeHemmedIn = std::ranges::count_if(model.points, isSheltered) < 2;
}

PointRun PinClasses::pointsOf(PinRef pin, AccessFinder& finder) const {
  const auto solveAlone = [&](View view) {
    PointRun run{{}, {}, solve(pin, view, finder), pin.instance};
    for (AccessPoint& point : run.own) point.knowsNeighbours = true;
    return run;
  };
  if (hasClass(pin)) {
    const Model& model = models_[firstModel_[pin.instance] + pin.pin];
    const Point offset =
        design_.instances[pin.instance].at - design_.instances[model.pin.instance].at;
    PointRun run{model.points, offset, {}, pin.instance};
    if (!model.mayBeHemmedIn || !isHemmedIn(run)) {
      if (model.reachesFar) return solveAlone(View::kFar);
      return run;
    }
  }
  PointRun run = solveAlone(View::kNeighbours);
  if (std::ranges::any_of(run.own, reachesFar)) return solveAlone(View::kFar);
  return run;
}

/// True if the instance's neighbours leave a pin at most one of its class's vias.
bool PinClasses::isHemmedIn(const PointRun& run) const {
  const Box outline = outlineOf(design_, run.instance);
  const auto clashes = [&](const Figure& figure, const Box& zone) {
    return std::ranges::any_of(shapes_.neighbours(zone, run.instance), [&](const Shape& other) {
      return other.layer == figure.layer &&
             clash(rules_[indexOf(figure.layer)], Figure{other.box, other.layer}, figure);
    });
  };
  int free = 0;
  bool losesAny = false;
  for (const AccessPoint& point : run.ofClass) {
    if (!point.hasVia()) continue;
    if (anyExposed(moved(point, run.offset), outline, clashes)) {
      losesAny = true;
    } else if (++free > 1) {
      return false;
    }
  }
  return losesAny;
}

}  // namespace mikami
