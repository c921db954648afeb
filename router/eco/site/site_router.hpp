#pragma once

#include <memory>
#include <span>
#include <vector>

#include "router/backend/backend.hpp"
#include "router/eco/site/site.hpp"
#include "router/flow/route_design.hpp"

namespace mikami {

/// How hard to try.
struct SiteOrders {
  std::span<const NetId> changedNets;  ///< In rising order; their wires are cheaper to cross.
  std::span<const Fence> fences;
  int patience = 0;  ///< Rounds without gain that a small site's repair may take.
  int checks = 0;    ///< How often the checker may send routes back.
};

/// Adds the counts of `more`.
void addEffort(const RouteEffort& more, RouteEffort& effort);

struct NewWires {
  std::vector<std::pair<NetId, Wiring>> byNet;  ///< A net may come more than once.
  RouteEffort effort;
};

/// Routes sites by negotiation. It keeps each thread's scratch from one call to the next.
class SiteRouter {
 public:
  /// Both must outlive the router.
  SiteRouter(const Ground& ground, const RouteOptions& options);
  ~SiteRouter();

  /// Each site sees the layout as it is now, so that the result does not depend on their order.
  /// Without a back end, the CPU serves.
  NewWires route(std::span<const Site> sites, const SiteOrders& orders, Backend* backend);

 private:
  struct Worker;

  Worker& workerOf(int thread);

  const Ground& ground_;
  const RouteOptions& options_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace mikami
