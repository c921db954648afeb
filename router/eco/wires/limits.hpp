#pragma once

#include <optional>
#include <vector>

#include "router/model/design.hpp"

namespace mikami {

/// What an ECO must leave as it is, beside `FIXED` and `COVER` wires.
struct EcoLimits {
  std::vector<NetId> frozenNets{};
  /// No metal or cut comes or goes on these. A via may still land within a pin there.
  std::vector<LayerId> frozenLayers{};
  std::optional<Box> region{};  ///< Metal comes and goes only within it.
};

/// A stretch along a wire, by x if that is horizontal and by y otherwise.
struct Stretch {
  Coord low = 0;
  Coord high = 0;

  [[nodiscard]] bool empty() const { return low >= high; }
};

inline bool isVertical(const Wire& wire) { return wire.from.y != wire.to.y; }
inline Stretch stretchOf(const Box& box, bool inY) {
  return inY ? Stretch{box.ylo, box.yhi} : Stretch{box.xlo, box.xhi};
}
inline Stretch stretchOf(const Wire& wire) {
  return stretchOf(boxOf(wire.from, wire.to), isVertical(wire));
}
inline Point pointAt(const Wire& wire, Coord along) {
  return isVertical(wire) ? Point{wire.from.x, along} : Point{along, wire.from.y};
}

/// That stretch of the wire. A new end has the default extension.
Wire partOf(const Wire& wire, Stretch stretch);

/// Tells what may change.
class Limits {
 public:
  Limits(const Design& design, EcoLimits limits);

  [[nodiscard]] const EcoLimits& given() const { return given_; }
  /// All of the plane if none is given.
  [[nodiscard]] const Box& region() const { return region_; }
  [[nodiscard]] Coord placementStep() const { return step_; }
  [[nodiscard]] bool isFrozen(NetId net) const;
  [[nodiscard]] bool isFrozen(LayerId layer) const;

  [[nodiscard]] bool allows(const LayerBox& shape) const;
  [[nodiscard]] bool allows(const PlacedVia& via) const;
  /// The stretch of the wire that may be removed.
  [[nodiscard]] Stretch freeStretch(const Wire& wire) const;

 private:
  const Technology& tech_;
  EcoLimits given_;
  Box region_;
  Coord step_;
};

}  // namespace mikami
