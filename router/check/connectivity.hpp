#pragma once

#include <span>
#include <vector>

#include "router/model/shapes.hpp"

namespace mikami {

/// Gives each shape the number of its conducting piece: 0, 1, ... in order of first appearance.
/// Metal conducts across a shared edge, a cut needs a shared area, and the shapes of one pin are
/// one piece.
std::vector<int32_t> connectedPieces(const Technology& tech, std::span<const Shape> shapesOfOneNet);

}  // namespace mikami
