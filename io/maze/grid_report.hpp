#pragma once

#include "io/report/run_report.hpp"
#include "router/maze/grid_checker.hpp"

namespace mikami {

// What a run has to tell about a plain grid. Of `run`, these read only what the router did and how
// long it took.

/// For a terminal: the first violations, the figures and the verdict.
std::string gridSummaryText(const GridBenchmark& benchmark, const GridVerdict& verdict,
                            const RunReport& run);
std::string gridJsonText(const GridBenchmark& benchmark, const GridVerdict& verdict,
                         const RunReport& run);

}  // namespace mikami
