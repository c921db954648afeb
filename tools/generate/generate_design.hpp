#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "io/design_files.hpp"
#include "tools/generate/tile_design.hpp"

namespace mikami {

/// Enough cells that every net finds an input to drive.
inline constexpr int32_t kMinGeneratedNets = 20;
/// Keeps the DEF, which is built in memory, near a gigabyte.
inline constexpr int32_t kMaxGeneratedNets = 5'000'000;

/// At this, demand is far beyond the tracks.
inline constexpr int32_t kMaxCongestion = 2000;

struct GenerateOptions {
  int32_t nets = 3000;
  uint64_t seed = 1;
  int32_t congestion = 100;  ///< Scales the length of connections, in percent.
};

struct GeneratedDesign {
  std::string techLef;
  std::string cellsLef;
  std::string def;
};

/// A placed design in a made-up technology of six metals, M1 to M6. The same options give the
/// same text on every machine. Throws `InputError` for a number of nets out of range.
GeneratedDesign generateDesign(const GenerateOptions& options);

/// With its parents, unless it exists. Throws `InputError`.
void makeFolder(const std::filesystem::path& folder);

/// Writes `placed.def` into the folder, which it creates: the tiling of a placed design.
std::filesystem::path writeTiledDesign(const DesignPaths& tile, const TileOptions& options,
                                       const std::filesystem::path& folder);

/// Writes `tech.lef`, `cells.lef` and `placed.def` into the folder, which it creates.
DesignPaths writeGeneratedDesign(const GenerateOptions& options,
                                 const std::filesystem::path& folder);

}  // namespace mikami
