#include "router/eco/state/layout.hpp"

#include <utility>

#include "router/assess/congestion.hpp"

namespace mikami {
namespace {

/// About the side of the smallest site, which then reads a few tiles.
constexpr Coord kTileSideInPitches = 16;
/// Beyond these, tiles grow on a sparse die, so that their memory follows the instances.
constexpr int64_t kTilesAlwaysAllowed = 4096;

Tiling tilingOf(const Design& design) {
  return Tiling::of(design.die, kTileSideInPitches * finestPitch(design.tech),
                    kTilesAlwaysAllowed + design.instances.count());
}

std::vector<LayerBox> extentsOfMacro(const Macro& macro) {
  std::vector<LayerBox> extents;
  const auto takeIn = [&extents](LayerId layer, const Box& box) {
    auto extent = std::ranges::find(extents, layer, &LayerBox::layer);
    if (extent == extents.end()) extent = extents.insert(extent, {layer, box});
    extent->box = hull(extent->box, box);
  };
  for (const MacroPin& pin : macro.pins) {
    for (const LayerBox& shape : pin.shapes) takeIn(shape.layer, shape.box);
  }
  for (const Obstruction& shape : macro.obstructions) {
    takeIn(shape.layer, grown(shape.box, std::max(shape.spacing, 0)));
  }
  return extents;
}

/// Around the shapes, each grown by the halo of its layer.
Box hullOf(const std::vector<LayerBox>& shapes, const IdVector<LayerId, Coord>& halos) {
  Box box = emptyBox();
  for (const LayerBox& shape : shapes) box = hull(box, grown(shape.box, halos[shape.layer]));
  return box;
}

}  // namespace

Layout::Layout(Design design) : design_(std::move(design)), instanceIndex_(tilingOf(design_)) {
  design_.tech.macros.emplace_back();
  for (const Macro& macro : design_.tech.macros) macroExtents_.add(extentsOfMacro(macro));
  const IdVector<LayerId, Coord> noHalos(halos_.wires.size());
  for (const Via& via : design_.tech.vias) {
    viaExtents_.add(hull(Box{}, hullOf(via.shapes, noHalos)));
    viaReaches_.add(hull(Box{}, hullOf(via.shapes, halos_.wires)));
  }
  for (const Instance& instance : design_.instances) {
    indexInstance(owners_.add(
        std::vector<NetId>(design_.tech.macros[instance.macro].pins.size(), NetId::kNone)));
  }
  for (int32_t i = 0; i < design_.nets.count(); ++i) {
    const Net& net = design_.nets[NetId{i}];
    for (const PinRef pin : net.specialPins) owner(pin) = NetId{i};
    for (const PinRef pin : net.pins) owner(pin) = NetId{i};
    indexSpecialWiring(NetId{i});
    indexWiring(NetId{i});
  }
  for (int32_t i = 0; i < std::ssize(design_.ioPins); ++i) {
    for (const LayerBox& shape : design_.ioPins[i].shapes)
      ioPinIndex_.add(i, grown(shape.box, halos_.fixed[shape.layer]));
  }
  for (int32_t i = 0; i < std::ssize(design_.blockages); ++i) indexBlockage(i);
}

std::vector<LayerBox> Layout::extentsOf(InstanceId id) const {
  const Instance& instance = design_.instances[id];
  std::vector<LayerBox> extents = macroExtents_[instance.macro];
  for (LayerBox& extent : extents) {
    extent.box =
        placed(extent.box, design_.tech.macros[instance.macro], instance.orientation, instance.at);
  }
  return extents;
}

NetId Layout::ownerOf(PinRef pin) const {
  if (pin.instance == InstanceId::kNone) return design_.ioPins[pin.pin].net;
  return owners_[pin.instance][pin.pin];
}

NetId& Layout::owner(PinRef pin) {
  if (pin.instance == InstanceId::kNone) return design_.ioPins[pin.pin].net;
  return owners_[pin.instance][pin.pin];
}

Layout::Nearby Layout::near(const std::vector<Box>& boxes) const {
  return {instanceIndex_.near(boxes, design_.instances.size()),
          ioPinIndex_.near(boxes, design_.ioPins.size()),
          blockageIndex_.near(boxes, design_.blockages.size()),
          specialIndex_.near(boxes, specialItems_.size()),
          wiringIndex_.near(boxes, design_.nets.size())};
}

void Layout::indexInstance(InstanceId id) {
  const std::vector<LayerBox> extents = extentsOf(id);
  if (!extents.empty()) instanceIndex_.add(indexOf(id), hullOf(extents, halos_.fixed));
}

void Layout::indexWiring(NetId net) {
  const Wiring& wiring = design_.nets[net].wiring;
  for (const Wire& wire : wiring.wires)
    wiringIndex_.add(indexOf(net), grown(boxOf(wire), halos_.wires[wire.layer]));
  for (const PlacedVia& via : wiring.vias) wiringIndex_.add(indexOf(net), reachOf(via));
  for (const LayerBox& patch : wiring.patches)
    wiringIndex_.add(indexOf(net), grown(patch.box, halos_.wires[patch.layer]));
}

void Layout::indexSpecialWiring(NetId net) {
  const auto add = [&](int32_t via, const LayerBox& shape, Coord halo) {
    specialIndex_.add(static_cast<int32_t>(specialItems_.size()), grown(shape.box, halo));
    specialItems_.push_back({net, via, shape});
  };
  const Wiring& wiring = design_.nets[net].specialWiring;
  for (const Wire& wire : wiring.wires)
    add(-1, {wire.layer, boxOf(wire)}, halos_.fixed[wire.layer]);
  for (const LayerBox& patch : wiring.patches) add(-1, patch, halos_.fixed[patch.layer]);
  for (int32_t i = 0; i < std::ssize(wiring.vias); ++i) {
    const PlacedVia& via = wiring.vias[i];
    const auto above = halos_.fixed.begin() + indexOf(design_.tech.vias[via.via].top) + 1;
    add(i, {LayerId::kNone, moved(oriented(viaExtents_[via.via], via.orientation), via.at)},
        *std::max_element(halos_.fixed.begin(), above));
  }
}

void Layout::indexBlockage(int32_t index) {
  const Obstruction& blockage = design_.blockages[index];
  blockageIndex_.add(
      index, grown(blockage.box, std::max(blockage.spacing, 0) + halos_.fixed[blockage.layer]));
}

InstanceId Layout::addInstance(const std::string& name) {
  journal_.emplace_back([this] {
    design_.instances.pop_back();
    owners_.pop_back();
  });
  owners_.emplace_back();
  return design_.instances.add({name, vacantMacro(), {}, Orientation::kN});
}

void Layout::place(InstanceId id, MacroId macro, Point at, Orientation orientation) {
  const auto put = [this, id](const Instance& instance) {
    design_.instances[id] = instance;
    owners_[id].resize(design_.tech.macros[instance.macro].pins.size(), NetId::kNone);
  };
  journal_.emplace_back([put, before = design_.instances[id]] { put(before); });
  put({design_.instances[id].name, macro, at, orientation});
  indexInstance(id);
}

NetId Layout::addNet(const std::string& name) {
  journal_.emplace_back([this] { design_.nets.pop_back(); });
  design_.nets.emplace_back().name = name;
  return NetId{design_.nets.count() - 1};
}

void Layout::attach(PinRef pin, NetId net, bool isSpecial) {
  const auto list = isSpecial ? &Net::specialPins : &Net::pins;
  (design_.nets[net].*list).push_back(pin);
  owner(pin) = net;
  journal_.emplace_back([this, pin, net, list] {
    (design_.nets[net].*list).pop_back();
    owner(pin) = NetId::kNone;
  });
}

bool Layout::detach(PinRef pin) {
  const NetId net = std::exchange(owner(pin), NetId::kNone);
  const bool isSpecial = std::ranges::count(design_.nets[net].pins, pin) == 0;
  const auto list = isSpecial ? &Net::specialPins : &Net::pins;
  std::vector<PinRef>& pins = design_.nets[net].*list;
  const auto position = std::ranges::find(pins, pin) - pins.begin();
  pins.erase(pins.begin() + position);
  journal_.emplace_back([this, pin, net, list, position] {
    std::vector<PinRef>& restored = design_.nets[net].*list;
    restored.insert(restored.begin() + position, pin);
    owner(pin) = net;
  });
  return isSpecial;
}

void Layout::setWiring(NetId net, Wiring wiring) {
  journal_.emplace_back(
      [this, net, before = std::exchange(design_.nets[net].wiring, std::move(wiring))]() mutable {
        design_.nets[net].wiring = std::move(before);
      });
  indexWiring(net);
}

void Layout::addBlockage(const Obstruction& blockage) {
  journal_.emplace_back([this] { design_.blockages.pop_back(); });
  design_.blockages.push_back(blockage);
  indexBlockage(static_cast<int32_t>(design_.blockages.size()) - 1);
}

void Layout::rollBack(size_t mark) {
  for (; journal_.size() > mark; journal_.pop_back()) journal_.back()();
}

}  // namespace mikami
