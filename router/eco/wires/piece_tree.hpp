#pragma once

#include <array>
#include <span>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// A place where a piece of a net can be joined.
struct Spot {
  Box box;
  int32_t piece = 0;
  Coord height = 0;  ///< The price of the vias up to it, as a length of wire.
  Coord toll = 0;    ///< The price of entering it.
  int32_t wire = -1;
  int32_t pad = -1;
};

using SpotPair = std::array<int32_t, 2>;

/// The pairs of spots that join the pieces by the least wire. A piece that is not needed is only
/// joined if it lies on the way between others. The spots must be sorted by piece.
std::vector<SpotPair> joinPieces(std::span<const Spot> spots, std::span<const uint8_t> isNeeded);

}  // namespace mikami
