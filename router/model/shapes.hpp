#pragma once

#include <vector>

#include "router/model/design.hpp"

namespace mikami {

enum class ShapeKind : uint8_t {
  kRouted,       ///< Wiring of `NETS`, or from the router: what the checker judges.
  kPin,          ///< Of an instance, or an IO pin.
  kSpecial,      ///< Wiring of `SPECIALNETS`.
  kObstruction,  ///< A macro's `OBS`.
  kBlockage,
};

/// One rectangle of the flat layout.
struct Shape {
  Box box;
  LayerId layer = LayerId::kNone;
  ShapeKind kind = ShapeKind::kRouted;
  /// Shapes of one owner may touch. A net's number is its `NetId`; an unconnected pin, an
  /// instance's obstructions and the blockages each have a number past the last net.
  int32_t owner = 0;
  InstanceId instance = InstanceId::kNone;
  /// For a pin, as in `PinRef`. For an obstruction or a blockage, its index in
  /// `Macro::obstructions` or `Design::blockages`.
  int32_t item = -1;
};

/// All that the input draws, its own wiring in `NETS` included, in a reproducible order.
std::vector<Shape> flatten(const Design& design);

Box boxOf(const Wire& wire);

void appendShapes(const Technology& tech, const Wiring& wiring, NetId net, ShapeKind kind,
                  std::vector<Shape>& shapes);

}  // namespace mikami
