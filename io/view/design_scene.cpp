#include "io/view/design_scene.hpp"

#include <fmt/format.h>

#include "io/report/drc_report.hpp"
#include "io/view/batcher.hpp"

namespace mikami::view {
namespace {

void addLayers(const Technology& tech, Scene& scene) {
  for (const Layer& layer : tech.layers) {
    const Coord pitch = layer.isVertical ? layer.pitch.x : layer.pitch.y;
    scene.layers.add({layer.name, layer.isCut, std::max({pitch, layer.width, Coord{1}})});
  }
}

IdVector<InstanceId, std::vector<NetId>> netsOfPins(const Design& design) {
  IdVector<InstanceId, std::vector<NetId>> nets;
  for (const Instance& instance : design.instances) {
    nets.emplace_back(design.tech.macros[instance.macro].pins.size(), NetId::kNone);
  }
  for (const auto list : {&Net::specialPins, &Net::pins}) {
    for (int32_t net = 0; net < design.nets.count(); ++net) {
      for (const PinRef& pin : design.nets[NetId{net}].*list) {
        if (pin.instance != InstanceId::kNone) nets[pin.instance][pin.pin] = NetId{net};
      }
    }
  }
  return nets;
}

void addPlacement(const Design& design, Batcher& batcher, Scene& scene) {
  const auto nets = netsOfPins(design);
  for (const Instance& instance : design.instances) {
    const InstanceId id = scene.cellNames.add(instance.name);
    batcher.addInstance(design, id, nets[id]);
  }
  for (const IoPin& pin : design.ioPins) {
    const bool isSupply = pin.net != NetId::kNone && design.nets[pin.net].pins.empty() &&
                          !design.nets[pin.net].specialWiring.empty();
    for (const LayerBox& shape : pin.shapes) {
      batcher.addBox(isSupply ? Feature::kPower : Feature::kPin, shape, pin.net, pin.name);
    }
  }
  for (const Obstruction& blockage : design.blockages) {
    batcher.addBox(Feature::kObstruction, {blockage.layer, blockage.box}, NetId::kNone);
  }
}

void addWiring(const Technology& tech, const Wiring& wiring, NetId net, Feature wires, Feature vias,
               Batcher& batcher) {
  for (const Wire& wire : wiring.wires) batcher.addWire(wires, wire, net);
  for (const PlacedVia& via : wiring.vias) batcher.addVia(vias, tech, via, net);
  for (const LayerBox& patch : wiring.patches) batcher.addBox(wires, patch, net, "patch");
}

void addNets(const Design& design, const Routing& added, Batcher& batcher, Scene& scene) {
  for (const Net& net : design.nets) {
    const NetId id = scene.nets.add({net.name, std::ssize(net.pins)});
    const Wiring wiring = wholeWiring(design, added, id);
    addWiring(design.tech, net.specialWiring, id, Feature::kPower, Feature::kPower, batcher);
    addWiring(design.tech, wiring, id, Feature::kWire, Feature::kVia, batcher);
    scene.nets[id].vias = std::ssize(wiring.vias);
    for (const Wire& wire : wiring.wires) {
      scene.nets[id].wireLength += manhattan(wire.from, wire.to);
      scene.layers[wire.layer].wireLength += manhattan(wire.from, wire.to);
    }
  }
}

void addVerdict(const Design& design, const Verdict& verdict, Scene& scene) {
  for (const Violation& violation : verdict.violations) {
    Marker marker{std::string(nameOf(violation.kind)),
                  describeSources(design, violation),
                  violation.layer,
                  violation.box,
                  {}};
    for (const int32_t owner : {violation.first.owner, violation.second.owner}) {
      if (owner < design.nets.count()) marker.nets.push_back(NetId{owner});
    }
    scene.markers.push_back(std::move(marker));
  }
  scene.isClean = verdict.isClean();
  scene.verdict = scene.isClean ? "clean" : counted(verdict.violations.size(), "violation");
  if (!verdict.unknownRules.empty()) {
    scene.verdict += ", " + counted(verdict.unknownRules.size(), "unknown rule");
  }
}

/// Pins, wires and their violations may lie outside the die.
Box extentOf(const Scene& scene) {
  Box extent = scene.die;
  for (const Batch& batch : scene.batches) {
    Item all{emptyBox()};
    for (const Item& item : batch.items) all.box = hull(all.box, item.box);
    for (const LayerBox& part : batch.parts) extent = hull(extent, shapeOf(all, part));
  }
  return extent;
}

}  // namespace

Scene sceneOf(const Design& design, const Routing& added, const Verdict& verdict) {
  Scene scene;
  scene.title = design.name;
  scene.unit = design.tech.unitsPerMicron;
  scene.die = design.die;
  scene.dieCutouts = design.dieCutouts;
  addLayers(design.tech, scene);
  Batcher batcher(scene);
  addPlacement(design, batcher, scene);
  addNets(design, added, batcher, scene);
  addVerdict(design, verdict, scene);
  std::erase_if(scene.batches, [](const Batch& batch) { return batch.parts.empty(); });
  scene.frame = extentOf(scene);
  return scene;
}

Wiring wholeWiring(const Design& design, const Routing& added, NetId net) {
  Wiring wiring = design.nets[net].wiring;
  if (!added.empty()) wiring.insert(wiring.count(), added[net]);
  return wiring;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace mikami::view
