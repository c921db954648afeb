#pragma once

#include "router/eco/repair/rip_up.hpp"
#include "router/eco/repair/workbench.hpp"

namespace mikami {

struct RepairResult {
  TakenNets nets;  ///< Some may have ended with the wires that they had.
  RouteEffort effort;
};

/// Does the jobs and mends the fresh violations, in attempts of rising force, and leaves the layout
/// in the best state that it has seen. Without a back end, the CPU serves.
RepairResult repair(const Workbench& bench, NetJobs jobs, Backend* backend);

}  // namespace mikami
