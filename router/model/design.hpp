#pragma once

#include <string>
#include <vector>

#include "router/model/technology.hpp"
#include "router/model/wiring.hpp"

namespace mikami {

struct Instance {
  std::string name;
  MacroId macro = MacroId::kNone;
  Point at;  ///< The lower left corner of the oriented outline.
  Orientation orientation = Orientation::kN;
};

/// Takes a shape of a macro to where it lies in an instance.
inline Box placed(const Box& shape, const Macro& macro, Orientation orientation, Point at) {
  const Box outline = oriented(boxOf({0, 0}, macro.size), orientation);
  return moved(oriented(shape, orientation), at - outline.low());
}

struct IoPin {
  std::string name;
  NetId net = NetId::kNone;      ///< The net that owns its metal.
  std::vector<LayerBox> shapes;  ///< Of all its ports, in die coordinates.
};

/// A pin of an instance, or an IO pin if there is no instance.
struct PinRef {
  InstanceId instance = InstanceId::kNone;
  int32_t pin = 0;  ///< Into `Macro::pins` or `Design::ioPins`.

  friend constexpr bool operator==(const PinRef&, const PinRef&) = default;
};

/// A net of `NETS`, of `SPECIALNETS`, or of both.
struct Net {
  std::string name;
  WireRuleId rule = WireRuleId::kNone;
  std::vector<PinRef> pins;         ///< Listed in `NETS`, each once: these must be connected.
  std::vector<PinRef> specialPins;  ///< Its other pins: it owns their metal, and need not join it.
  Wiring wiring;                    ///< From `NETS`.
  Wiring specialWiring;             ///< From `SPECIALNETS`.
  std::vector<LayerBox> guides;
  WiringCount fixed{};  ///< The first part of `wiring`, which is `FIXED` or `COVER`.
};

/// One `TRACKS` statement on one layer.
struct TrackPattern {
  LayerId layer = LayerId::kNone;
  bool isVertical = false;  ///< `TRACKS X`.
  Coord start = 0;
  int32_t count = 0;
  Coord step = 0;
};

/// A placed design with its technology. All lengths are in `tech.unitsPerMicron`.
struct Design {
  Technology tech;
  std::string name;
  Coord defUnit = 1;            ///< One unit of the DEF; all that is written is a multiple of it.
  Box die;                      ///< The bounding box of `DIEAREA`.
  std::vector<Box> dieCutouts;  ///< The parts of `die` that a polygonal `DIEAREA` leaves out.
  std::vector<TrackPattern> tracks;
  IdVector<InstanceId, Instance> instances;
  std::vector<IoPin> ioPins;
  IdVector<NetId, Net> nets;
  std::vector<Obstruction> blockages;  ///< Routing blockages and `FILLS`.
};

inline Box outlineOf(const Design& design, InstanceId id) {
  const Instance& instance = design.instances[id];
  const Macro& macro = design.tech.macros[instance.macro];
  return placed(boxOf({}, macro.size), macro, instance.orientation, instance.at);
}

/// A pin's shapes: in its macro's coordinates, or for an IO pin in the die's.
inline const std::vector<LayerBox>& shapesOf(const Design& design, PinRef pin) {
  if (pin.instance == InstanceId::kNone) return design.ioPins[pin.pin].shapes;
  return design.tech.macros[design.instances[pin.instance].macro].pins[pin.pin].shapes;
}

/// Takes one of `shapesOf(design, pin)` to where it lies on the die.
inline Box placed(const Design& design, PinRef pin, const Box& shape) {
  if (pin.instance == InstanceId::kNone) return shape;
  const Instance& instance = design.instances[pin.instance];
  return placed(shape, design.tech.macros[instance.macro], instance.orientation, instance.at);
}

}  // namespace mikami
