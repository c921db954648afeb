#pragma once

#include <array>
#include <string_view>

#include "router/model/design.hpp"

namespace mikami {

enum class ChangeReason : uint8_t {
  kNamed,        ///< The user asked for it.
  kUnrouted,     ///< It had no wires.
  kPinsChanged,  ///< A pin moved, was added or was dropped, or its wires were not whole.
  kBlocked,      ///< Its wires broke a rule against a cell, a blockage or power wiring.
  kViolation,    ///< Its wires broke another rule.
  kInTheWay,     ///< Another net could not be finished otherwise.
};

inline std::string_view nameOf(ChangeReason reason) {
  constexpr std::array kNames{"named",   "unrouted",  "pins changed",
                              "blocked", "violation", "in the way"};
  return kNames.at(static_cast<size_t>(reason));
}

struct WiringSize {
  int64_t length = 0;  ///< Along the centre lines.
  int64_t vias = 0;
};

inline WiringSize sizeOf(const Wiring& wiring) {
  WiringSize size{0, std::ssize(wiring.vias)};
  for (const Wire& wire : wiring.wires) size.length += manhattan(wire.from, wire.to);
  return size;
}

struct NetChange {
  NetId net = NetId::kNone;
  ChangeReason reason = ChangeReason::kNamed;
  WiringSize before;
  WiringSize after;
};

enum class LimitKind : uint8_t { kFixedWire, kFrozenNet, kFrozenLayer, kRegion };

inline std::string_view nameOf(LimitKind kind) {
  constexpr std::array kNames{"fixed wire", "frozen net", "frozen layer", "region"};
  return kNames.at(static_cast<size_t>(kind));
}

/// A hard limit that stands in the way of mending a net.
struct Hindrance {
  NetId net = NetId::kNone;  ///< Whose violation or open remains.
  LimitKind kind = LimitKind::kRegion;
  NetId owner = NetId::kNone;  ///< Of the fixed or frozen wire.
  LayerBox place;
};

}  // namespace mikami
