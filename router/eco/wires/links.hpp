#pragma once

#include <optional>
#include <vector>

#include "router/eco/wires/limits.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Where new wire is to meet a piece of a net: at a pin, on its wires, or on its special wiring.
struct Landing {
  Point at;
  std::optional<PinRef> pin{};
  std::vector<Wire> wires{};      ///< What the piece has near that point.
  std::vector<LayerBox> metal{};  ///< The shapes of those, or the special ones.
};

/// Landings that one tree of new wire is to join.
struct Link {
  NetId net = NetId::kNone;
  std::vector<Landing> landings;
  Box box = emptyBox();  ///< Around them.
};

struct LinkPlan {
  Wiring kept;
  std::vector<Link> links;
};

/// Finds the shortest links between the pieces that `wiring` leaves the net in, and keeps of it
/// only what leads to a pin or to one of those links. `frame` has the grid of the whole die.
LinkPlan planLinks(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
                   const Problem& frame);

}  // namespace mikami
