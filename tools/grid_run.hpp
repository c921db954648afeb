#pragma once

#include "io/maze/grid_files.hpp"
#include "tools/routing_run.hpp"

// `route` and `check` on a plain grid benchmark.

namespace mikami {

/// Adds `--grid` and `--netlist` as the alternative to a design, whose options the command must
/// have already. Returns the first.
Option addGridOptions(Command& command, GridPaths& paths);

/// Which of the two the command was given. Throws `InputError` if neither.
bool isGridRun(const DesignPaths& design, const GridPaths& grid);

[[noreturn]] void routeGridFiles(const GridPaths& paths, const RouteArguments& arguments,
                                 Console& console);
[[noreturn]] void checkGridFiles(const GridPaths& paths, const std::filesystem::path& routes,
                                 const DesignArguments& arguments, Console& console);

}  // namespace mikami
