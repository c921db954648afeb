#pragma once

#include <vector>

#include "io/lef/electrical.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// The metal of a net as resistors, with a capacitance to ground at each node.
struct RcNetwork {
  struct Resistor {
    int32_t to = 0;
    double ohms = 0;
  };
  struct Node {
    double picofarads = 0;
    std::vector<Resistor> resistors;
  };
  /// The first ones are the net's pins, in their order.
  std::vector<Node> nodes;
};

/// Whatever touches on a layer is connected there, so the wiring may be any router's.
RcNetwork rcNetworkOf(const Design& design, const Electrical& electrical, const Net& net,
                      const Wiring& wiring);

}  // namespace mikami
