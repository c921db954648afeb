#pragma once

#include <span>
#include <vector>

#include "router/access/pin_access.hpp"
#include "router/negotiate/state.hpp"

namespace mikami {

/// How one net grows: from its first terminal to each goal in turn, one goal a round.
struct NetPlan {
  NetId owner = NetId::kNone;  ///< The design's net: itself, unless it is a strand of a large one.
  IndexRange goals;
  IndexRange guides;
  int32_t startRound = 0;
};

struct NetOrder {
  std::vector<NetId> nets;  ///< Those that need wires, as the strategy ranks them.
  IdVector<NetId, NetPlan> plans;
  std::vector<Goal> goals;
  std::vector<GuideBox> guides;
};

/// Splits nets into connections along their spanning trees, leads the long ones over a coarse
/// grid, and spreads all over rounds. Strands of large nets are added to `access`.
NetOrder orderNets(const Design& design, const GridPlan& grid, PinAccess& access,
                   std::span<const Obstacle> obstacles, const Strategy& strategy = {});

}  // namespace mikami
