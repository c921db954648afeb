#include "io/view/batcher.hpp"

#include "router/model/shapes.hpp"

namespace mikami::view {

template <class Index, class Make>
size_t Batcher::indexIn(Index& index, const typename Index::key_type& key, const Make& make) {
  const auto [entry, isNew] = index.try_emplace(key, batches_.size());
  if (isNew) make();
  return entry->second;
}

void Batcher::addBox(Feature feature, const LayerBox& shape, NetId net, const std::string& name) {
  const size_t batch = indexIn(boxes_, {feature, shape.layer, name}, [&] {
    batches_.push_back({feature, name, {{shape.layer, {}}}, false, {}});
  });
  batches_[batch].items.push_back({shape.box, net});
}

void Batcher::addWire(Feature feature, const Wire& wire, NetId net) {
  const Box line = boxOf(wire.from, wire.to);
  const Box metal = boxOf(wire);
  const Box rim = boxOf(metal.low() - line.low(), metal.high() - line.high());
  const Key key{indexOf(feature), indexOf(wire.layer), rim.xlo, rim.ylo, rim.xhi, rim.yhi};
  const size_t batch = indexIn(wires_, key, [&] {
    batches_.push_back({feature, "", {{wire.layer, rim}}, false, {}});
  });
  batches_[batch].items.push_back({line, net});
}

void Batcher::addVia(Feature feature, const Technology& tech, const PlacedVia& via, NetId net) {
  const size_t batch = indexIn(vias_, {feature, via.via, via.orientation}, [&] {
    std::vector<LayerBox> parts = tech.vias[via.via].shapes;
    for (LayerBox& part : parts) part.box = oriented(part.box, via.orientation);
    openStamp(feature, tech.vias[via.via].name, std::move(parts));
  });
  batches_[batch].items.push_back({boxOf(via.at), net});
}

void Batcher::addInstance(const Design& design, InstanceId id, const std::vector<NetId>& netOfPin) {
  const Instance& instance = design.instances[id];
  size_t batch = indexIn(macros_, {instance.macro, instance.orientation}, [&] {
    openMacro(design.tech.macros[instance.macro], instance.orientation);
  });
  const auto add = [&](NetId net) {
    batches_[batch++].items.push_back({boxOf(instance.at), net, id});
  };
  add(NetId::kNone);
  add(NetId::kNone);
  for (const NetId net : netOfPin) add(net);
}

/// Appends a batch for the outline, one for the obstructions, and one for each pin.
void Batcher::openMacro(const Macro& macro, Orientation orientation) {
  const auto open = [&](Feature feature, const std::string& name, const auto& shapes) {
    std::vector<LayerBox> parts;
    parts.reserve(shapes.size());
    for (const auto& shape : shapes) {
      parts.push_back({shape.layer, placed(shape.box, macro, orientation, {})});
    }
    openStamp(feature, name, std::move(parts));
  };
  open(Feature::kCell, macro.name, std::array{LayerBox{LayerId::kNone, boxOf({}, macro.size)}});
  open(Feature::kObstruction, macro.name, macro.obstructions);
  for (const MacroPin& pin : macro.pins) {
    open(pin.isSupply ? Feature::kPower : Feature::kPin, pin.name, pin.shapes);
  }
}

void Batcher::openStamp(Feature feature, const std::string& name, std::vector<LayerBox> parts) {
  batches_.push_back({feature, name, std::move(parts), true, {}});
}

}  // namespace mikami::view
