#include "tools/generate/seeded_changes.hpp"

#include <array>

#include "router/assess/congestion.hpp"
#include "router/grid/grid_plan.hpp"
#include "router/model/errors.hpp"

namespace mikami::generate {
namespace {

constexpr int kMostTries = 1000;
/// How far a cell is moved or swapped, in row heights.
constexpr Coord kMoveInRows = 4;
/// A blockage is a square of this many pitches on the third routing layer.
constexpr Coord kBlockageInPitches = 8;

std::set<std::string> signalPinsOf(const Macro& macro) {
  std::set<std::string> names;
  for (const MacroPin& pin : macro.pins) {
    if (!pin.isSupply && !pin.shapes.empty()) names.insert(pin.name);
  }
  return names;
}

}  // namespace

SeededChanges::SeededChanges(EcoSession& session, uint64_t seed)
    : session_(session), design_(session.design()), random_(seed), rows_(design_) {
  std::set<MacroId> macros;
  for (const InstanceId cell : rows_.cellsIn(design_.die)) {
    if (signalsOf(cell).empty()) continue;
    cells_.push_back(cell);
    macros.insert(design_.instances[cell].macro);
  }
  macros_.assign(macros.begin(), macros.end());
}

const Macro& SeededChanges::macroOf(InstanceId cell) const {
  return design_.tech.macros[design_.instances[cell].macro];
}

std::vector<NetId> SeededChanges::signalsOf(InstanceId cell) const {
  std::vector<NetId> nets;
  for (const std::string& name : signalPinsOf(macroOf(cell))) {
    const NetId net = session_.netOf(session_.pin(cell, name));
    if (net != NetId::kNone && design_.nets[net].pins.size() > 1) nets.push_back(net);
  }
  return nets;
}

void SeededChanges::noteCell(InstanceId cell) {
  for (const NetId net : signalsOf(cell)) touched_.insert(net);
}

void SeededChanges::clear(const Gap& gap) {
  for (const InstanceId filler : gap.fillers) {
    rows_.lift(filler);
    session_.removeCell(filler);
  }
}

bool SeededChanges::tryPlace(InstanceId cell, MacroId macro, Point near) {
  const Instance before = design_.instances[cell];
  rows_.lift(cell);
  const std::optional<Gap> gap = rows_.gapNear(near, design_.tech.macros[macro].size.x);
  const bool changes = gap && (gap->at != before.at || macro != before.macro);
  if (changes) {
    clear(*gap);
    if (macro != before.macro) session_.resizeCell(cell, macro);
    if (gap->at != before.at) session_.moveCell(cell, gap->at, gap->orientation);
    noteCell(cell);
  }
  rows_.put(cell);
  return changes;
}

bool SeededChanges::tryMove(InstanceId cell) {
  const Coord reach = kMoveInRows * rows_.height();
  const Point by{random_.between(-reach, reach), random_.between(-reach, reach)};
  return tryPlace(cell, design_.instances[cell].macro, design_.instances[cell].at + by);
}

bool SeededChanges::tryResize(InstanceId cell) {
  const std::set<std::string> pins = signalPinsOf(macroOf(cell));
  std::vector<MacroId> others;
  std::ranges::copy_if(macros_, std::back_inserter(others), [&](MacroId macro) {
    return macro != design_.instances[cell].macro &&
           signalPinsOf(design_.tech.macros[macro]) == pins;
  });
  return !others.empty() && tryPlace(cell, anyOf(others), design_.instances[cell].at);
}

/// The buffer takes over the half of a net's pins that lies nearest to the cell.
bool SeededChanges::tryBuffer(InstanceId cell) {
  const MacroId macro = anyOf(macros_);
  const std::set<std::string> names = signalPinsOf(design_.tech.macros[macro]);
  if (names.size() != 2) return false;
  const Point near = design_.instances[cell].at;
  const std::optional<Gap> gap = rows_.gapNear(near, design_.tech.macros[macro].size.x);
  if (!gap) return false;
  const NetId net = anyOf(signalsOf(cell));
  std::vector<PinRef> pins = design_.nets[net].pins;
  const size_t half = pins.size() / 2;
  std::erase_if(pins, [](PinRef pin) { return pin.instance == InstanceId::kNone; });
  std::ranges::stable_sort(
      pins, {}, [&](PinRef pin) { return manhattan(design_.instances[pin.instance].at, near); });
  pins.resize(std::min(half, pins.size()));

  clear(*gap);
  const std::string number = std::to_string(design_.instances.size());
  const InstanceId buffer =
      session_.addCell("eco_buffer" + number, macro, gap->at, gap->orientation);
  const NetId after = session_.addNet("eco_net" + number);
  for (const PinRef pin : pins) session_.connect(pin, after);
  session_.connect(session_.pin(buffer, *names.begin()), net);
  session_.connect(session_.pin(buffer, *names.rbegin()), after);
  rows_.put(buffer);
  noteCell(buffer);
  return true;
}

bool SeededChanges::trySwap(InstanceId cell) {
  const Instance first = design_.instances[cell];
  const InstanceId other =
      anyOf(rows_.cellsIn(grown(boxOf(first.at), kMoveInRows * rows_.height())));
  if (other == cell || macroOf(other).size != macroOf(cell).size || signalsOf(other).empty()) {
    return false;
  }
  const Instance second = design_.instances[other];
  session_.moveCell(cell, second.at, second.orientation);
  session_.moveCell(other, first.at, first.orientation);
  for (const InstanceId moved : {cell, other}) {
    rows_.put(moved);
    noteCell(moved);
  }
  return true;
}

bool SeededChanges::tryUnroute(InstanceId cell) {
  const NetId net = anyOf(signalsOf(cell));
  session_.ripUp(net);
  unrouted_.push_back(net);
  touched_.insert(net);
  return true;
}

bool SeededChanges::tryBlockage(InstanceId cell) {
  LayerId layer = LayerId::kNone;
  for (int i = 0; i < 3; ++i) layer = nextRoutingLayer(design_.tech, layer, 1);
  const Coord side =
      floorTo(kBlockageInPitches * finestPitch(design_.tech), placementStep(design_));
  const Box box = moved(Box{0, 0, side, side}, design_.instances[cell].at);
  if (!contains(design_.die, box)) return false;
  std::vector<Shape> shapes;
  for (int32_t i = 0; i < design_.nets.count(); ++i) {
    appendShapes(design_.tech, design_.nets[NetId{i}].wiring, NetId{i}, ShapeKind::kRouted, shapes);
  }
  std::erase_if(shapes, [&](const Shape& s) { return s.layer != layer || !touches(s.box, box); });
  if (shapes.empty()) return false;
  for (const Shape& shape : shapes) touched_.insert(NetId{shape.owner});
  session_.addBlockage(layer, box);
  return true;
}

void SeededChanges::make(ChangeKind kind) {
  constexpr std::array kTries{&SeededChanges::tryMove,    &SeededChanges::tryResize,
                              &SeededChanges::tryBuffer,  &SeededChanges::trySwap,
                              &SeededChanges::tryUnroute, &SeededChanges::tryBlockage};
  for (int i = 0; i < kMostTries && !cells_.empty(); ++i) {
    if ((this->*kTries.at(static_cast<size_t>(kind)))(anyOf(cells_))) return;
  }
  throw InputError("the design has no room for the change");
}

void SeededChanges::touch(size_t nets) {
  if (nets > cells_.size()) throw InputError("the design has too few cells for the change");
  make(ChangeKind::kBlockage);
  for (int turn = 0; touched_.size() < nets; ++turn) {
    make(static_cast<ChangeKind>(turn % static_cast<int>(ChangeKind::kBlockage)));
  }
}

Design SeededChanges::changedDesign() const {
  Design changed = design_;
  for (const NetId id : unrouted_) {
    Net& net = changed.nets[id];
    net.wiring.wires.resize(net.fixed.wires);
    net.wiring.vias.resize(net.fixed.vias);
    net.wiring.patches.resize(net.fixed.patches);
  }
  return changed;
}

}  // namespace mikami::generate
