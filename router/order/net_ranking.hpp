#pragma once

#include <vector>

#include "router/order/coarse_router.hpp"

namespace mikami {

/// The nets that have connections, in the order in which they start. Ties keep the input's order.
std::vector<NetId> rankNets(const IdVector<NetId, NetConnections>& nets, const PinAccess& access,
                            NetRanking ranking);

}  // namespace mikami
