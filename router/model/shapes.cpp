#include "router/model/shapes.hpp"

#include <numeric>

namespace mikami {
namespace {

/// The owner of every instance pin, in the order of instances and of their macros' pins.
class PinOwners {
 public:
  explicit PinOwners(const Design& design) {
    size_t total = 0;
    for (const Instance& instance : design.instances) {
      first_.push_back(total);
      total += design.tech.macros[instance.macro].pins.size();
    }
    owners_.resize(total);
    std::iota(owners_.begin(), owners_.end(), design.nets.count());
    for (int32_t net = 0; net < design.nets.count(); ++net) {
      assign(design.nets[NetId{net}].specialPins, net);
    }
    for (int32_t net = 0; net < design.nets.count(); ++net) {
      assign(design.nets[NetId{net}].pins, net);
    }
  }

  [[nodiscard]] int32_t of(InstanceId instance, int32_t pin) const {
    return owners_[first_[instance] + pin];
  }
  [[nodiscard]] int32_t count() const { return static_cast<int32_t>(owners_.size()); }

 private:
  void assign(const std::vector<PinRef>& pins, int32_t net) {
    for (const PinRef& ref : pins) {
      if (ref.instance != InstanceId::kNone) owners_[first_[ref.instance] + ref.pin] = net;
    }
  }

  IdVector<InstanceId, size_t> first_;
  std::vector<int32_t> owners_;
};

void appendInstance(const Design& design, InstanceId id, const PinOwners& owners,
                    int32_t obstructionOwner, std::vector<Shape>& shapes) {
  const Instance& instance = design.instances[id];
  const Macro& macro = design.tech.macros[instance.macro];
  const auto place = [&](const Box& box) {
    return placed(box, macro, instance.orientation, instance.at);
  };
  int32_t item = 0;
  for (const MacroPin& pin : macro.pins) {
    for (const LayerBox& shape : pin.shapes) {
      shapes.push_back(
          {place(shape.box), shape.layer, ShapeKind::kPin, owners.of(id, item), id, item});
    }
    ++item;
  }
  item = 0;
  for (const Obstruction& shape : macro.obstructions) {
    shapes.push_back(
        {place(shape.box), shape.layer, ShapeKind::kObstruction, obstructionOwner, id, item++});
  }
}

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
  const int32_t owner = indexOf(net);
  for (const Wire& wire : wiring.wires) shapes.push_back({boxOf(wire), wire.layer, kind, owner});
  for (const PlacedVia& via : wiring.vias) {
    for (const LayerBox& shape : tech.vias[via.via].shapes) {
      shapes.push_back(
          {moved(oriented(shape.box, via.orientation), via.at), shape.layer, kind, owner});
    }
  }
  for (const LayerBox& patch : wiring.patches) {
    shapes.push_back({patch.box, patch.layer, kind, owner});
  }
}

std::vector<Shape> flatten(const Design& design) {
  std::vector<Shape> shapes;
  const PinOwners owners(design);
  int32_t nextOwner = design.nets.count() + owners.count();
  for (int32_t i = 0; i < design.instances.count(); ++i) {
    appendInstance(design, InstanceId{i}, owners, nextOwner++, shapes);
  }
  int32_t item = 0;
  for (const IoPin& pin : design.ioPins) {
    const int32_t owner = pin.net == NetId::kNone ? nextOwner++ : indexOf(pin.net);
    for (const LayerBox& shape : pin.shapes) {
      shapes.push_back({shape.box, shape.layer, ShapeKind::kPin, owner, InstanceId::kNone, item});
    }
    ++item;
  }
  item = 0;
  for (const Obstruction& shape : design.blockages) {
    shapes.push_back(
        {shape.box, shape.layer, ShapeKind::kBlockage, nextOwner, InstanceId::kNone, item++});
  }
  for (int32_t i = 0; i < design.nets.count(); ++i) {
    const Net& net = design.nets[NetId{i}];
    appendShapes(design.tech, net.specialWiring, NetId{i}, ShapeKind::kSpecial, shapes);
    appendShapes(design.tech, net.wiring, NetId{i}, ShapeKind::kRouted, shapes);
  }
  return shapes;
}

}  // namespace mikami
