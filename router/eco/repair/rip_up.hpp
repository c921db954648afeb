#pragma once

#include <map>
#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/eco/change.hpp"
#include "router/eco/site/site.hpp"

namespace mikami {

/// A net that a repair has taken up.
struct TakenNet {
  ChangeReason reason = ChangeReason::kNamed;
  Wiring before;
  int32_t failures = 0;           ///< Attempts that left it open.
  bool hadAllRoom = false;        ///< The last of those could use all of the die or the region.
  std::vector<Point> landings{};  ///< On its old wires, in the last attempt.
};
using TakenNets = std::map<NetId, TakenNet>;

/// What one attempt does to a net: it removes the metal at the places, and joins the rest.
struct NetJob {
  ChangeReason reason = ChangeReason::kNamed;
  std::vector<LayerBox> places{};
};
using NetJobs = std::map<NetId, NetJob>;

/// Adds the jobs that should mend the violations. The first attempts rip little, and spare the nets
/// that are not taken up yet; each later one rips more.
void chooseRipUps(const Ground& ground, std::span<const Violation> violations,
                  const TakenNets& taken, int attempt, NetJobs& jobs);

}  // namespace mikami
