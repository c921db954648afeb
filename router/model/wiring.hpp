#pragma once

#include <vector>

#include "router/model/technology.hpp"

namespace mikami {

/// A horizontal or vertical wire, by its centre line.
struct Wire {
  LayerId layer = LayerId::kNone;
  Point from;
  Point to;
  Coord width = 0;
  Coord fromExtension = 0;  ///< How far the metal runs past `from`; half the width by default.
  Coord toExtension = 0;

  friend constexpr bool operator==(const Wire&, const Wire&) = default;
};

struct PlacedVia {
  ViaId via = ViaId::kNone;
  Point at;
  Orientation orientation = Orientation::kN;

  friend constexpr bool operator==(const PlacedVia&, const PlacedVia&) = default;
};

/// How many of each a `Wiring` has, or a first part of it.
struct WiringCount {
  size_t wires = 0;
  size_t vias = 0;
  size_t patches = 0;
};

/// The metal of one net, other than its pins.
struct Wiring {
  std::vector<Wire> wires;
  std::vector<PlacedVia> vias;
  std::vector<LayerBox> patches;  ///< `RECT` and `POLYGON` shapes, in die coordinates.

  [[nodiscard]] bool empty() const { return wires.empty() && vias.empty() && patches.empty(); }
  [[nodiscard]] WiringCount count() const { return {wires.size(), vias.size(), patches.size()}; }

  /// Puts `more` after the first `at` of each.
  void insert(WiringCount at, const Wiring& more) {
    wires.insert(wires.begin() + at.wires, more.wires.begin(), more.wires.end());
    vias.insert(vias.begin() + at.vias, more.vias.begin(), more.vias.end());
    patches.insert(patches.begin() + at.patches, more.patches.begin(), more.patches.end());
  }

  friend bool operator==(const Wiring&, const Wiring&) = default;
};

/// The wiring that the router adds, with an entry for every net.
using Routing = IdVector<NetId, Wiring>;

}  // namespace mikami
