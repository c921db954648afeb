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
};

struct PlacedVia {
  ViaId via = ViaId::kNone;
  Point at;
  Orientation orientation = Orientation::kN;
};

/// The metal of one net, other than its pins.
struct Wiring {
  std::vector<Wire> wires;
  std::vector<PlacedVia> vias;
  std::vector<LayerBox> patches;  ///< `RECT` and `POLYGON` shapes, in die coordinates.

  [[nodiscard]] bool empty() const { return wires.empty() && vias.empty() && patches.empty(); }
};

/// The wiring that the router adds, with an entry for every net.
using Routing = IdVector<NetId, Wiring>;

}  // namespace mikami
