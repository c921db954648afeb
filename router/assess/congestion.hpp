#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"

namespace mikami {

/// A part of the die where routed nets are left in each other's way.
struct CongestedRegion {
  Box box = emptyBox();         ///< Around its markers.
  std::vector<LayerId> layers;  ///< From the bottom up.
  int64_t violations = 0;
};

/// The least distance between tracks on any layer: the scale of what counts as near.
Coord finestPitch(const Technology& tech);

bool isBetweenRoutedNets(const Violation& violation);

/// Groups the violations between routed nets by place, the region with the most first.
std::vector<CongestedRegion> findCongestedRegions(const Technology& tech,
                                                  std::span<const Violation> violations);

}  // namespace mikami
