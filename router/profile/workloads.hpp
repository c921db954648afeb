#pragma once

#include "router/model/grid_benchmark.hpp"
#include "router/profile/profile.hpp"

// Each refers to its input, which must outlive it.

namespace mikami {

/// The layers are those of `RouteOptions`.
Workload workloadOf(const Design& design, LayerId lowest, LayerId highest);
Workload workloadOf(const GridBenchmark& benchmark, const std::string& name);

}  // namespace mikami
