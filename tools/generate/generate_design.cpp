#include "tools/generate/generate_design.hpp"

#include <fmt/format.h>

#include "io/def/placed_def_writer.hpp"
#include "io/text/files.hpp"
#include "router/model/errors.hpp"
#include "tools/generate/cell_library.hpp"
#include "tools/generate/def_text.hpp"
#include "tools/generate/netlist.hpp"
#include "tools/generate/process.hpp"

namespace mikami {

void makeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(fmt::format("{}: {}", folder.string(), error.message()));
}

std::filesystem::path writeTiledDesign(const DesignPaths& tile, const TileOptions& options,
                                       const std::filesystem::path& folder) {
  std::filesystem::path def = folder / "placed.def";
  std::error_code isMissing;
  if (std::filesystem::equivalent(def, tile.def, isMissing)) {
    throw InputError(def.string() +
                     " would replace the design that is tiled; choose another folder");
  }
  const std::string text = placedDefText(tiledDesign(readDesign(tile).design, options));
  makeFolder(folder);
  writeFileAtomically(def, text);
  return def;
}

GeneratedDesign generateDesign(const GenerateOptions& options) {
  if (options.nets < kMinGeneratedNets || options.nets > kMaxGeneratedNets) {
    throw InputError(fmt::format("a generated design has {} to {} nets, not {}", kMinGeneratedNets,
                                 kMaxGeneratedNets, options.nets));
  }
  return {generate::technologyLefText(), generate::cellLibraryLefText(),
          generate::defText(generate::makeNetlist(options.nets, options.seed, options.congestion))};
}

DesignPaths writeGeneratedDesign(const GenerateOptions& options,
                                 const std::filesystem::path& folder) {
  makeFolder(folder);
  const GeneratedDesign design = generateDesign(options);
  DesignPaths paths{{folder / "tech.lef", folder / "cells.lef"}, folder / "placed.def", {}};
  writeFileAtomically(paths.lefs[0], design.techLef);
  writeFileAtomically(paths.lefs[1], design.cellsLef);
  writeFileAtomically(paths.def, design.def);
  return paths;
}

}  // namespace mikami
