#pragma once

#include "router/access/pin_access.hpp"

namespace mikami {

/// A net makes one search a round, so one of thousands of pins would keep all others waiting. This
/// splits such nets into strands that share a terminal with the next, and appends those to `access`
/// as nets of their own. Returns the design's net that each net of `access` is, or is a strand of.
IdVector<NetId, NetId> splitLargeNets(PinAccess& access);

/// The middle of each of these terminals.
std::vector<Point> centresOf(const PinAccess& access, IndexRange terminals);

}  // namespace mikami
