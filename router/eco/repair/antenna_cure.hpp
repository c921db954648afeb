#pragma once

#include <span>
#include <vector>

#include "router/eco/repair/rip_up.hpp"
#include "router/flow/antenna_hops.hpp"

namespace mikami {

/// Cures the antennas that a repair makes by hops, as `route` does. Those that were there before
/// are no reason to move a wire.
class AntennaCure {
 public:
  AntennaCure(const Ground& ground, const Verdict& before)
      : ground_(ground), old_(before.antennas), hops_(ground.layout.design(), ground.frame.grid) {}

  [[nodiscard]] std::vector<Antenna> newOnesIn(const Verdict& verdict) const;

  /// Fences the new antennas in, and adds jobs that cut the wires across the fences.
  void addJobs(const Verdict& verdict, NetJobs& jobs);

  [[nodiscard]] std::span<const Fence> fences() const { return hops_.fences(); }

 private:
  const Ground& ground_;
  std::vector<Antenna> old_;
  AntennaHops hops_;
  int tries_ = 0;
};

}  // namespace mikami
