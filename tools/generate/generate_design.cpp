#include "tools/generate/generate_design.hpp"

#include <fmt/format.h>

#include "io/text/files.hpp"
#include "router/model/errors.hpp"
#include "tools/generate/cell_library.hpp"
#include "tools/generate/def_text.hpp"
#include "tools/generate/netlist.hpp"
#include "tools/generate/process.hpp"

namespace mikami {

GeneratedDesign generateDesign(const GenerateOptions& options) {
  if (options.nets < kMinGeneratedNets || options.nets > kMaxGeneratedNets) {
    throw InputError(fmt::format("a generated design has {} to {} nets, not {}", kMinGeneratedNets,
                                 kMaxGeneratedNets, options.nets));
  }
  return {generate::technologyLefText(), generate::cellLibraryLefText(),
          generate::defText(generate::makeNetlist(options.nets, options.seed))};
}

DesignPaths writeGeneratedDesign(const GenerateOptions& options,
                                 const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(fmt::format("{}: {}", folder.string(), error.message()));

  const GeneratedDesign design = generateDesign(options);
  DesignPaths paths{{folder / "tech.lef", folder / "cells.lef"}, folder / "placed.def", {}};
  writeFileAtomically(paths.lefs[0], design.techLef);
  writeFileAtomically(paths.lefs[1], design.cellsLef);
  writeFileAtomically(paths.def, design.def);
  return paths;
}

}  // namespace mikami
