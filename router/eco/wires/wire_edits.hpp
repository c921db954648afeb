#pragma once

#include <span>
#include <vector>

#include "router/eco/wires/limits.hpp"

namespace mikami {

/// The net's wiring, less what touches the places and may be removed. A place without a layer is on
/// all of them.
Wiring withoutMetalAt(const Technology& tech, const Net& net, const Limits& limits,
                      std::span<const LayerBox> places);

/// Covers the metal that only one of the two has.
std::vector<LayerBox> placesThatDiffer(const Technology& tech, const Wiring& a, const Wiring& b);

}  // namespace mikami
