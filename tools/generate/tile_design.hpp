#pragma once

#include <cstdint>

#include "router/model/design.hpp"

namespace mikami {

/// Keeps the DEF of a tiling, which is built in memory, below a few gigabytes.
inline constexpr int64_t kMaxTiledItems = 20'000'000;

struct TileOptions {
  int32_t columns = 1;
  int32_t rows = 1;
  uint64_t seed = 1;
};

/// Copies of a placed design side by side, without its signal wires and non-default rules. They
/// share the nets of `SPECIALNETS`, and a few other nets trade a pin with the next tile. Throws
/// `InputError` if the result would be too large.
Design tiledDesign(const Design& tile, const TileOptions& options);

}  // namespace mikami
