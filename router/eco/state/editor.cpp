#include "router/eco/state/editor.hpp"

#include <fmt/format.h>

#include <utility>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

template <class Items>
int32_t positionOf(const Items& items, std::string_view name) {
  const auto found = std::ranges::find_if(items, [name](const auto& i) { return i.name == name; });
  return found == items.end() || name.empty() ? -1 : static_cast<int32_t>(found - items.begin());
}

template <class Id>
Id known(Id id, std::string_view kind, std::string_view name) {
  if (indexOf(id) < 0) throw InputError(fmt::format("unknown {} '{}'", kind, name));
  return id;
}

void requireIndex(int32_t index, int64_t count, std::string_view kind) {
  if (index < 0 || index >= count) throw InputError(fmt::format("there is no {} {}", kind, index));
}

/// A name must be one word of DEF.
void requireNewName(const std::string& name, bool isTaken) {
  const auto isPlain = [](unsigned char c) { return c > ' ' && c != ';' && c != '"'; };
  const bool isWord = !name.empty() && std::ranges::all_of(name, isPlain) &&
                      name.find_first_of("#()+-") != 0 && name.back() != '*' && name != "PIN";
  if (!isWord) throw InputError(fmt::format("'{}' cannot be a name in DEF", name));
  if (isTaken) throw InputError(fmt::format("the name '{}' is taken", name));
}

/// An edit that is tried and undone many times brings the same name and index each time.
void addName(const std::string& name, int32_t index,
             std::unordered_multimap<std::string, int32_t>& names) {
  const auto [first, stop] = names.equal_range(name);
  if (std::none_of(first, stop, [index](const auto& entry) { return entry.second == index; })) {
    names.emplace(name, index);
  }
}

}  // namespace

Editor::Editor(Layout& layout, Damage& damage)
    : layout_(layout), design_(layout.design()), halos_(layout.halos()), damage_(damage) {
  cells_.reserve(design_.instances.size());
  nets_.reserve(design_.nets.size());
  IdVector<MacroId, uint8_t> isSeen(design_.tech.macros.size());
  for (int32_t i = 0; i < design_.instances.count(); ++i) {
    const Instance& instance = design_.instances[InstanceId{i}];
    cells_.emplace(instance.name, i);
    if (std::exchange(isSeen[instance.macro], 1) != 0) continue;
    const std::vector<MacroPin>& pins = design_.tech.macros[instance.macro].pins;
    for (int32_t pin = 0; pin < std::ssize(pins); ++pin) {
      const NetId owner = layout.ownerOf({InstanceId{i}, pin});
      if (pins[pin].isSupply && owner != NetId::kNone) supplies_.try_emplace(pins[pin].name, owner);
    }
  }
  for (int32_t i = 0; i < design_.nets.count(); ++i) nets_.emplace(design_.nets[NetId{i}].name, i);
}

InstanceId Editor::findCell(const std::string& name) const {
  for (auto [entry, stop] = cells_.equal_range(name); entry != stop; ++entry) {
    const InstanceId id{entry->second};
    if (entry->second < design_.instances.count() && design_.instances[id].name == name &&
        design_.instances[id].macro != layout_.vacantMacro()) {
      return id;
    }
  }
  return InstanceId::kNone;
}

NetId Editor::findNet(const std::string& name) const {
  for (auto [entry, stop] = nets_.equal_range(name); entry != stop; ++entry) {
    const NetId id{entry->second};
    if (entry->second < design_.nets.count() && design_.nets[id].name == name) return id;
  }
  return NetId::kNone;
}

MacroId Editor::macro(std::string_view name) const {
  return known(MacroId{positionOf(design_.tech.macros, name)}, "macro", name);
}

InstanceId Editor::cell(std::string_view name) const {
  return known(findCell(std::string(name)), "cell", name);
}

NetId Editor::net(std::string_view name) const {
  return known(findNet(std::string(name)), "net", name);
}

PinRef Editor::pin(InstanceId cell, std::string_view name) const {
  if (cell == InstanceId::kNone)
    return {cell, known(positionOf(design_.ioPins, name), "IO pin", name)};
  require(cell);
  const Macro& macro = design_.tech.macros[design_.instances[cell].macro];
  return {cell, known(positionOf(macro.pins, name), "pin", name)};
}

void Editor::require(MacroId macro) const {
  requireIndex(indexOf(macro), indexOf(layout_.vacantMacro()), "macro");
}

void Editor::require(InstanceId cell) const {
  requireIndex(indexOf(cell), design_.instances.count(), "cell");
  if (design_.instances[cell].macro == layout_.vacantMacro()) {
    throw InputError(fmt::format("cell '{}' was removed", design_.instances[cell].name));
  }
}

void Editor::require(NetId net) const { requireIndex(indexOf(net), design_.nets.count(), "net"); }

void Editor::require(PinRef pin) const {
  if (pin.instance == InstanceId::kNone) {
    requireIndex(pin.pin, std::ssize(design_.ioPins), "IO pin");
    return;
  }
  require(pin.instance);
  const Macro& macro = design_.tech.macros[design_.instances[pin.instance].macro];
  requireIndex(pin.pin, std::ssize(macro.pins), "pin");
}

void Editor::require(LayerId layer) const {
  requireIndex(indexOf(layer), design_.tech.layers.count(), "layer");
}

void Editor::requirePlace(Point at) const {
  if (!contains(design_.die, at)) {
    throw InputError(fmt::format("({}, {}) lies outside the die", at.x, at.y));
  }
  if (at.x % design_.defUnit != 0 || at.y % design_.defUnit != 0) {
    throw InputError(fmt::format("({}, {}) lies between the units of the DEF", at.x, at.y));
  }
}

void Editor::noteCell(InstanceId cell) {
  for (const LayerBox& extent : layout_.extentsOf(cell)) {
    damage_.places.push_back(halos_.ofFixed(extent));
  }
  const Macro& macro = design_.tech.macros[design_.instances[cell].macro];
  for (int32_t pin = 0; pin < std::ssize(macro.pins); ++pin) {
    const NetId net = layout_.ownerOf({cell, pin});
    if (net != NetId::kNone && std::ranges::count(design_.nets[net].pins, PinRef{cell, pin}) > 0) {
      damage_.nets.push_back(net);
    }
  }
}

void Editor::moveCell(InstanceId cell, Point at, Orientation orientation) {
  require(cell);
  requirePlace(at);
  noteCell(cell);
  layout_.place(cell, design_.instances[cell].macro, at, orientation);
  noteCell(cell);
}

/// Pins keep their nets by name, and the supply pins that are new get theirs.
void Editor::replace(InstanceId cell, MacroId macro, Point at, Orientation orientation) {
  const std::vector<MacroPin>& before = design_.tech.macros[design_.instances[cell].macro].pins;
  const std::vector<MacroPin>& after = design_.tech.macros[macro].pins;
  std::vector<std::pair<NetId, bool>> owners;
  for (const MacroPin& pin : after) {
    const auto supply = pin.isSupply ? supplies_.find(pin.name) : supplies_.end();
    owners.emplace_back(supply == supplies_.end() ? NetId::kNone : supply->second, true);
  }
  noteCell(cell);
  for (int32_t pin = 0; pin < std::ssize(before); ++pin) {
    const NetId net = layout_.ownerOf({cell, pin});
    if (net == NetId::kNone) continue;
    const bool isSpecial = layout_.detach({cell, pin});
    const int32_t namesake = positionOf(after, before[pin].name);
    if (namesake >= 0) owners[namesake] = {net, isSpecial};
  }
  layout_.place(cell, macro, at, orientation);
  for (int32_t pin = 0; pin < std::ssize(after); ++pin) {
    const auto [net, isSpecial] = owners[pin];
    if (net != NetId::kNone) layout_.attach({cell, pin}, net, isSpecial);
  }
  noteCell(cell);
}

InstanceId Editor::addCell(const std::string& name, MacroId macro, Point at,
                           Orientation orientation) {
  requireNewName(name, findCell(name) != InstanceId::kNone);
  require(macro);
  requirePlace(at);
  const InstanceId cell = layout_.addInstance(name);
  addName(name, indexOf(cell), cells_);
  replace(cell, macro, at, orientation);
  return cell;
}

void Editor::resizeCell(InstanceId cell, MacroId macro) {
  require(cell);
  require(macro);
  const Instance& instance = design_.instances[cell];
  const std::vector<MacroPin>& pins = design_.tech.macros[instance.macro].pins;
  for (int32_t pin = 0; pin < std::ssize(pins); ++pin) {
    if (!pins[pin].isSupply && layout_.ownerOf({cell, pin}) != NetId::kNone &&
        positionOf(design_.tech.macros[macro].pins, pins[pin].name) < 0) {
      throw InputError(fmt::format("macro '{}' lacks pin '{}', which cell '{}' has connected",
                                   design_.tech.macros[macro].name, pins[pin].name, instance.name));
    }
  }
  replace(cell, macro, instance.at, instance.orientation);
}

void Editor::removeCell(InstanceId cell) {
  require(cell);
  replace(cell, layout_.vacantMacro(), design_.instances[cell].at, Orientation::kN);
}

NetId Editor::addNet(const std::string& name) {
  requireNewName(name, findNet(name) != NetId::kNone);
  const NetId net = layout_.addNet(name);
  addName(name, indexOf(net), nets_);
  return net;
}

void Editor::setNet(PinRef pin, NetId net) {
  require(pin);
  const NetId before = layout_.ownerOf(pin);
  if (before == net) return;
  if (before != NetId::kNone && !layout_.detach(pin)) damage_.nets.push_back(before);
  if (net != NetId::kNone) {
    layout_.attach(pin, net, false);
    damage_.nets.push_back(net);
  }
  for (const LayerBox& shape : shapesOf(design_, pin)) {
    damage_.places.push_back(halos_.ofFixed({shape.layer, placed(design_, pin, shape.box)}));
  }
}

void Editor::addBlockage(LayerId layer, const Box& box) {
  require(layer);
  requirePlace(box.low());
  requirePlace(box.high());
  if (box.width() <= 0) throw InputError("a blockage must have an area");
  layout_.addBlockage({layer, box});
  damage_.places.push_back(halos_.ofFixed({layer, box}));
}

}  // namespace mikami
