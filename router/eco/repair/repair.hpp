#pragma once

#include <functional>

#include "router/eco/repair/rip_up.hpp"
#include "router/eco/site/site_router.hpp"
#include "router/eco/state/findings.hpp"

namespace mikami {

/// The parts of a session that a repair changes or works with.
struct Workbench {
  const Ground& ground;
  const RouteOptions& options;
  Layout& layout;
  Findings& findings;
  Cutout& cutout;  ///< For checks.
  SiteRouter& router;
};

struct RepairResult {
  TakenNets nets;  ///< Some may have ended with the wires that they had.
  RouteEffort effort;
};

/// Does the jobs and mends the fresh violations, in attempts of rising force, and leaves the layout
/// in the best state that it has seen. Without a back end, the CPU serves.
RepairResult repair(const Workbench& bench, NetJobs jobs, Backend* backend);

}  // namespace mikami
