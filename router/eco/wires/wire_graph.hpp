#pragma once

#include <optional>
#include <vector>

#include "router/eco/wires/limits.hpp"

namespace mikami {

/// How the metal of one net hangs together. It follows from shapes that touch, so the wires may be
/// any router's.
struct WireGraph {
  /// A via, or a stretch of a wire between two places where something touches it.
  struct Edge {
    int32_t from = 0;  ///< A node; of a wire, the one at the stretch's low end.
    int32_t to = 0;
    int32_t element = 0;  ///< Into the wiring's wires or vias.
    Stretch stretch;
    bool isVia = false;
    bool isFixed = false;
    bool isLocked = false;  ///< Fixed, or beyond the limits.
    bool isOnPad = false;   ///< Both its ends touch one pad.
    bool isAlive = true;
  };

  /// A pin, or else a conducting piece of the net's special wiring.
  struct Pad {
    std::optional<PinRef> pin;
    std::vector<LayerBox> shapes;
    int32_t node = 0;
  };

  std::vector<Edge> edges;
  std::vector<Pad> pads;
  std::vector<int32_t> pieceOf;  ///< By node: the number of its conducting piece.

  /// True if all pins lie in one piece.
  [[nodiscard]] bool isWhole() const;
};

/// `wiring` stands in for the net's own. What follows its first `old` elements is new: the loops
/// that those close are left open, so that pruning takes them away.
WireGraph graphOf(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
                  WiringCount old);

}  // namespace mikami
