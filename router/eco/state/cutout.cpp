#include "router/eco/state/cutout.hpp"

namespace mikami {
namespace {

int32_t positionOf(const std::vector<int32_t>& rising, int32_t item) {
  return static_cast<int32_t>(std::ranges::lower_bound(rising, item) - rising.begin());
}

}  // namespace

Cutout::Cutout(const Layout& layout) : layout_(layout), halos_(layout.halos()) {
  const Design& whole = layout.design();
  design_.tech = whole.tech;
  design_.defUnit = whole.defUnit;
  design_.die = whole.die;
  design_.dieCutouts = whole.dieCutouts;
  design_.tracks = whole.tracks;
}

void Cutout::fill(const Places& places) {
  const Design& whole = layout_.design();
  design_.nets.clear();
  nets_.clear();
  localNets_.clear();
  const Layout::Nearby nearby = layout_.near(places.boxes());
  takeInstances(places, nearby.instances);
  takeIoPins(places, nearby.ioPins);
  design_.blockages.clear();
  blockages_.clear();
  for (const int32_t i : nearby.blockages) {
    const Obstruction& blockage = whole.blockages[i];
    const Box reach = grown(blockage.box, std::max(blockage.spacing, 0));
    if (!isNearFixed(places, {blockage.layer, reach})) continue;
    design_.blockages.push_back(blockage);
    blockages_.push_back(i);
  }
  for (const int32_t i : nearby.specialItems) takeSpecial(places, layout_.specialItems()[i]);
  for (const int32_t net : nearby.nets) takeWiring(places, NetId{net});
}

bool Cutout::isNearFixed(const Places& places, const LayerBox& shape) const {
  return places.areNear(shape.layer, shape.box, halos_.fixed[shape.layer], kLayersToShape);
}

void Cutout::takeInstances(const Places& places, const std::vector<int32_t>& candidates) {
  design_.instances.clear();
  instances_.clear();
  for (const int32_t i : candidates) {
    const InstanceId id{i};
    const auto isNear = [&](const LayerBox& extent) { return isNearFixed(places, extent); };
    if (std::ranges::none_of(layout_.extentsOf(id), isNear)) continue;
    const Instance& instance = layout_.design().instances[id];
    const InstanceId local =
        design_.instances.add({{}, instance.macro, instance.at, instance.orientation});
    instances_.push_back(i);
    for (int32_t pin = 0; pin < std::ssize(design_.tech.macros[instance.macro].pins); ++pin) {
      const NetId owner = layout_.ownerOf({id, pin});
      if (owner != NetId::kNone) design_.nets[toLocal(owner)].specialPins.push_back({local, pin});
    }
  }
}

void Cutout::takeIoPins(const Places& places, const std::vector<int32_t>& candidates) {
  design_.ioPins.clear();
  ioPins_.clear();
  for (const int32_t i : candidates) {
    const IoPin& pin = layout_.design().ioPins[i];
    const auto isNear = [&](const LayerBox& shape) { return isNearFixed(places, shape); };
    if (std::ranges::none_of(pin.shapes, isNear)) continue;
    const NetId net = pin.net == NetId::kNone ? pin.net : toLocal(pin.net);
    if (net != NetId::kNone) {
      design_.nets[net].specialPins.push_back(
          {InstanceId::kNone, static_cast<int32_t>(ioPins_.size())});
    }
    design_.ioPins.push_back({{}, net, pin.shapes});
    ioPins_.push_back(i);
  }
}

void Cutout::takeSpecial(const Places& places, const Layout::SpecialItem& item) {
  if (item.via < 0) {
    if (isNearFixed(places, item.shape))
      design_.nets[toLocal(item.net)].specialWiring.patches.push_back(item.shape);
    return;
  }
  const PlacedVia& via = layout_.design().nets[item.net].specialWiring.vias[item.via];
  const Via& kind = design_.tech.vias[via.via];
  // Some vias have a cut below their lowest metal.
  for (int32_t layer = std::max(indexOf(kind.bottom) - 1, 0); layer <= indexOf(kind.top); ++layer) {
    if (!isNearFixed(places, {static_cast<LayerId>(layer), item.shape.box})) continue;
    design_.nets[toLocal(item.net)].specialWiring.vias.push_back(via);
    return;
  }
}

void Cutout::takeWiring(const Places& places, NetId id) {
  const Net& net = layout_.design().nets[id];
  const auto take = [&](LayerId layer, const Box& box) {
    if (places.areNear(layer, box, halos_.wires[layer], kLayersToShape)) {
      metal_.push_back({layer, box});
    }
  };
  // A quick test, since most of a large net lies far away.
  const auto isInRange = [&places](const Box& reach) { return touches(reach, places.extent()); };
  const auto takeRange = [&](WiringCount first, WiringCount stop) {
    for (size_t i = first.wires; i < stop.wires; ++i) {
      const Wire& wire = net.wiring.wires[i];
      const Coord reach =
          halos_.wires[wire.layer] + std::max({wire.width, wire.fromExtension, wire.toExtension});
      if (isInRange(grown(boxOf(wire.from, wire.to), reach))) take(wire.layer, boxOf(wire));
    }
    for (size_t i = first.vias; i < stop.vias; ++i) {
      const PlacedVia& via = net.wiring.vias[i];
      if (!isInRange(layout_.reachOf(via))) continue;
      for (const LayerBox& shape : design_.tech.vias[via.via].shapes) {
        take(shape.layer, moved(oriented(shape.box, via.orientation), via.at));
      }
    }
    for (size_t i = first.patches; i < stop.patches; ++i) {
      take(net.wiring.patches[i].layer, net.wiring.patches[i].box);
    }
  };
  metal_.clear();
  takeRange({}, net.fixed);
  const size_t fixed = metal_.size();
  takeRange(net.fixed, net.wiring.count());
  if (metal_.empty()) return;
  Net& local = design_.nets[toLocal(id)];
  local.wiring.patches = metal_;
  local.fixed.patches = fixed;
}

NetId Cutout::toLocal(NetId net) {
  const auto [entry, isNew] = localNets_.try_emplace(net, NetId{nets_.count()});
  if (isNew) {
    nets_.push_back(net);
    design_.nets.emplace_back().rule = layout_.design().nets[net].rule;
  }
  return entry->second;
}

PinRef Cutout::toLocal(PinRef pin) const {
  if (pin.instance == InstanceId::kNone) return {pin.instance, positionOf(ioPins_, pin.pin)};
  return {InstanceId{positionOf(instances_, indexOf(pin.instance))}, pin.pin};
}

Shape Cutout::toWhole(Shape shape) const {
  shape.owner = shape.owner < nets_.count() ? indexOf(nets_[NetId{shape.owner}]) : kNoNetOwner;
  if (shape.instance != InstanceId::kNone) {
    shape.instance = InstanceId{instances_[indexOf(shape.instance)]};
  } else if (shape.kind == ShapeKind::kPin) {
    shape.item = ioPins_[shape.item];
  } else if (shape.kind == ShapeKind::kBlockage) {
    shape.item = blockages_[shape.item];
  } else {
    shape.item = -1;
  }
  return shape;
}

}  // namespace mikami
