#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/nomination.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Cures antennas by a hop. A fence around the gate, up to the layer that has too much metal, makes
/// the net leave the gate on a higher layer, so that the two are not joined until that is made.
class AntennaHops {
 public:
  AntennaHops(const Design& design, const GridPlan& grid) : design_(design), grid_(grid) {}

  /// Fences the gates that have a layer to hop to, and returns where wires still cross the fences.
  std::vector<Complaint> fenceIn(std::span<const Antenna> antennas, const Routing& routing);

  /// All so far, sorted by net.
  [[nodiscard]] std::span<const Fence> fences() const { return fences_; }

 private:
  const Design& design_;
  const GridPlan& grid_;
  std::vector<Fence> fences_;
};

}  // namespace mikami
