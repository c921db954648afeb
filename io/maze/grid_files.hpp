#pragma once

#include <filesystem>
#include <string>

#include "io/text/text_file.hpp"
#include "router/model/grid_benchmark.hpp"

// The files of a plain grid benchmark, as docs/grids.md describes them. The readers throw
// `InputError`.

namespace mikami {

struct GridPaths {
  std::filesystem::path grid;
  std::filesystem::path netlist;
};

GridBenchmark parseGridBenchmark(const TextFile& grid, const TextFile& netlist);
GridBenchmark readGridBenchmark(const GridPaths& paths);

/// Nets may come in any order, and one that is left out has an empty path. Every cell lies within
/// the grid; whether the paths are legal is for `checkGrid` to say.
GridRouting parseGridRouting(const TextFile& file, const GridBenchmark& benchmark);
GridRouting readGridRouting(const std::filesystem::path& path, const GridBenchmark& benchmark);

std::string gridText(const GridBenchmark& benchmark);
std::string netlistText(const GridBenchmark& benchmark);
std::string routeText(const GridBenchmark& benchmark, const GridRouting& routing);

}  // namespace mikami
