#include "router/model/shapes.hpp"

#include <algorithm>
#include <numeric>

#include "router/model/cut_arrays.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// Fewer cuts than this cost less one by one than as an array.
constexpr int64_t kLeastCutsOfArray = 16;
/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 2048;

/// The owner of every instance pin, in the order of instances and of their macros' pins.
class PinOwners {
 public:
  explicit PinOwners(const Design& design)
      : first_(runStarts(design.instances.count(), [&design](int32_t i) {
          return design.tech.macros[design.instances[InstanceId{i}].macro].pins.size();
        })) {
    owners_.resize(first_.back());
    std::iota(owners_.begin(), owners_.end(), design.nets.count());
    for (const auto pins : {&Net::specialPins, &Net::pins}) {
      shareOut(design.nets.count(), kNetsPerChunk,
               [&](int, int32_t net) { assign(design.nets[NetId{net}].*pins, net); });
    }
  }

  [[nodiscard]] int32_t of(InstanceId instance, int32_t pin) const {
    return owners_[first_[indexOf(instance)] + pin];
  }
  [[nodiscard]] int32_t count() const { return static_cast<int32_t>(owners_.size()); }

 private:
  void assign(const std::vector<PinRef>& pins, int32_t net) {
    for (const PinRef& ref : pins) {
      if (ref.instance != InstanceId::kNone) owners_[first_[indexOf(ref.instance)] + ref.pin] = net;
    }
  }

  std::vector<size_t> first_;
  RawVector<int32_t> owners_;
};

size_t shapeCountOf(const Macro& macro) {
  size_t count = macro.obstructions.size();
  for (const MacroPin& pin : macro.pins) count += pin.shapes.size();
  return count;
}

void placeInstance(const Design& design, InstanceId id, const PinOwners& owners,
                   int32_t obstructionOwner, Shape* next) {
  const Instance& instance = design.instances[id];
  const Macro& macro = design.tech.macros[instance.macro];
  const auto place = [&](const Box& box) {
    return placed(box, macro, instance.orientation, instance.at);
  };
  int32_t item = 0;
  for (const MacroPin& pin : macro.pins) {
    for (const LayerBox& shape : pin.shapes) {
      *next++ = {place(shape.box), shape.layer, ShapeKind::kPin, owners.of(id, item), id, item};
    }
    ++item;
  }
  item = 0;
  for (const Obstruction& shape : macro.obstructions) {
    *next++ = {place(shape.box), shape.layer, ShapeKind::kObstruction,
               obstructionOwner, id,          item++};
  }
}

Box placed(const Box& shape, const PlacedVia& via) {
  return moved(oriented(shape, via.orientation), via.at);
}

template <class Visit>
void forEachShape(const Technology& tech, const Wiring& wiring, Visit visit) {
  for (const Wire& wire : wiring.wires) visit(wire.layer, boxOf(wire));
  for (const PlacedVia& via : wiring.vias) {
    for (const LayerBox& shape : tech.vias[via.via].shapes)
      visit(shape.layer, placed(shape.box, via));
  }
  for (const LayerBox& patch : wiring.patches) visit(patch.layer, patch.box);
}

/// A via's shapes, with those of a cut layer that has many as one.
struct FoldedVia {
  std::vector<LayerBox> shapes;
  std::vector<LayerBox> arrays;
};

FoldedVia fold(const Technology& tech, const Via& via, int64_t leastCuts) {
  FoldedVia folded{via.shapes, {}};
  if (std::ssize(via.shapes) < leastCuts) return folded;
  for (int32_t number = 0; number < tech.layers.count(); ++number) {
    const auto layer = static_cast<LayerId>(number);
    if (!tech.layers[layer].isCut ||
        std::ranges::count(via.shapes, layer, &LayerBox::layer) < leastCuts) {
      continue;
    }
    LayerBox& array = folded.arrays.emplace_back(LayerBox{layer, emptyBox()});
    for (const LayerBox& shape : via.shapes) {
      if (shape.layer == layer) array.box = hull(array.box, shape.box);
    }
    std::erase_if(folded.shapes, [layer](const LayerBox& shape) { return shape.layer == layer; });
  }
  return folded;
}

/// Lays out a design's shapes: first how many each instance and net has, then all side by side.
class Flattener {
 public:
  Flattener(const Design& design, int64_t leastCuts)
      : design_(design), owners_(design), firstOwner_(design.nets.count() + owners_.count()) {
    for (const Via& via : design.tech.vias) vias_.add(fold(design.tech, via, leastCuts));
  }

  template <class Shapes>
  [[nodiscard]] Shapes run() const {
    const std::vector<Shape> loose = ioPinsAndBlockages();
    const int32_t instances = design_.instances.count();
    const std::vector<size_t> starts =
        runStarts(int64_t{instances} + 1 + design_.nets.count(), [&](int32_t run) {
          if (run > instances) return shapeCountOfNet(design_.nets[NetId{run - instances - 1}]);
          if (run == instances) return loose.size();
          return shapeCountOf(design_.tech.macros[design_.instances[InstanceId{run}].macro]);
        });
    return concatenate<Shapes>(starts, [&](int32_t run, Shape* first) {
      if (run < instances)
        placeInstance(design_, InstanceId{run}, owners_, firstOwner_ + run, first);
      if (run == instances) std::ranges::copy(loose, first);
      if (run > instances) placeNet(run - instances - 1, first);
    });
  }

 private:
  [[nodiscard]] std::vector<Shape> ioPinsAndBlockages() const {
    std::vector<Shape> shapes;
    int32_t nextOwner = firstOwner_ + design_.instances.count();
    int32_t item = 0;
    for (const IoPin& pin : design_.ioPins) {
      const int32_t owner = pin.net == NetId::kNone ? nextOwner++ : indexOf(pin.net);
      for (const LayerBox& shape : pin.shapes) {
        shapes.push_back({shape.box, shape.layer, ShapeKind::kPin, owner, InstanceId::kNone, item});
      }
      ++item;
    }
    item = 0;
    for (const Obstruction& shape : design_.blockages) {
      shapes.push_back(
          {shape.box, shape.layer, ShapeKind::kBlockage, nextOwner, InstanceId::kNone, item++});
    }
    return shapes;
  }

  [[nodiscard]] size_t shapeCountOfNet(const Net& net) const {
    size_t count = net.wiring.wires.size() + net.wiring.patches.size() +
                   net.specialWiring.wires.size() + net.specialWiring.patches.size();
    for (const PlacedVia& via : net.wiring.vias) count += design_.tech.vias[via.via].shapes.size();
    for (const PlacedVia& via : net.specialWiring.vias) {
      count += vias_[via.via].shapes.size() + vias_[via.via].arrays.size();
    }
    return count;
  }

  void placeNet(int32_t owner, Shape* next) const {
    const Net& net = design_.nets[NetId{owner}];
    const auto special = [&](LayerId layer, const Box& box, int32_t item = -1) {
      *next++ = {box, layer, ShapeKind::kSpecial, owner, InstanceId::kNone, item};
    };
    for (const Wire& wire : net.specialWiring.wires) special(wire.layer, boxOf(wire));
    int32_t item = 0;
    for (const PlacedVia& via : net.specialWiring.vias) {
      for (const auto& [layer, box] : vias_[via.via].shapes) special(layer, placed(box, via));
      for (const auto& [layer, box] : vias_[via.via].arrays) special(layer, placed(box, via), item);
      ++item;
    }
    for (const LayerBox& patch : net.specialWiring.patches) special(patch.layer, patch.box);
    forEachShape(design_.tech, net.wiring, [&](LayerId layer, const Box& box) {
      *next++ = {box, layer, ShapeKind::kRouted, owner};
    });
  }

  const Design& design_;
  PinOwners owners_;
  int32_t firstOwner_;  ///< Past those of nets and pins.
  IdVector<ViaId, FoldedVia> vias_;
};

}  // namespace

Box boxOf(const Wire& wire) {
  const bool rising = wire.from.x + wire.from.y <= wire.to.x + wire.to.y;
  const Coord before = rising ? wire.fromExtension : wire.toExtension;
  const Coord after = rising ? wire.toExtension : wire.fromExtension;
  const Box line = boxOf(wire.from, wire.to);
  const Coord half = wire.width / 2;
  if (line.dy() == 0)
    return {line.xlo - before, line.ylo - half, line.xhi + after, line.yhi + half};
  return {line.xlo - half, line.ylo - before, line.xhi + half, line.yhi + after};
}

void appendShapes(const Technology& tech, const Wiring& wiring, NetId net, ShapeKind kind,
                  std::vector<Shape>& shapes) {
  forEachShape(tech, wiring, [&](LayerId layer, const Box& box) {
    shapes.push_back({box, layer, kind, indexOf(net)});
  });
}

std::vector<Shape> flatten(const Design& design) {
  return Flattener(design, INT64_MAX).run<std::vector<Shape>>();
}

RawVector<Shape> flattenWithCutArrays(const Design& design) {
  return Flattener(design, kLeastCutsOfArray).run<RawVector<Shape>>();
}

std::vector<Box> cutsOf(const Design& design, const Shape& array) {
  const PlacedVia& via = design.nets[NetId{array.owner}].specialWiring.vias[array.item];
  std::vector<Box> cuts;
  for (const LayerBox& shape : design.tech.vias[via.via].shapes) {
    if (shape.layer == array.layer) cuts.push_back(placed(shape.box, via));
  }
  return cuts;
}

}  // namespace mikami
