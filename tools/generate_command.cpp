#include <fmt/format.h>

#include <sstream>

#include "router/model/errors.hpp"
#include "tools/commands.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {
namespace {

struct GenerateArguments {
  GenerateOptions options;
  DesignPaths tile;
  TileOptions tiling;
  std::filesystem::path folder;
};

void takeTileCounts(const std::string& text, TileOptions& tiling) {
  std::istringstream words(text);
  char by = 0;
  words >> tiling.columns >> by >> tiling.rows;
  if (words.fail() || !words.eof() || by != 'x' || tiling.columns < 1 || tiling.rows < 1) {
    throw InputError("'" + text + "' is not two counts such as 8x7");
  }
}

void runGenerate(const GenerateArguments& arguments, Console& console) {
  if (!arguments.tile.def.empty()) {
    TileOptions tiling = arguments.tiling;
    tiling.seed = arguments.options.seed;
    console.info("wrote " + writeTiledDesign(arguments.tile, tiling, arguments.folder).string());
    return;
  }
  const DesignPaths paths = writeGeneratedDesign(arguments.options, arguments.folder);
  for (const std::filesystem::path& lef : paths.lefs) console.info("wrote " + lef.string());
  console.info(fmt::format("wrote {} with {} nets", paths.def.string(), arguments.options.nets));
}

}  // namespace

void addGenerateCommand(CommandLine& commandLine) {
  Command& command =
      commandLine.add("generate", "Write a technology, a cell library and a placed design");
  GenerateArguments& generate = command.runs(runGenerate);
  GenerateOptions& options = generate.options;
  command.path("-o,--output", generate.folder, "Where tech.lef, cells.lef and placed.def go")
      .valueName("DIR")
      .required();
  const Option nets =
      command.number<int32_t>("--nets", options.nets, {kMinGeneratedNets, kMaxGeneratedNets},
                              fmt::format("The size of the design (default: {})", options.nets));
  const Option congestion = command.number<int32_t>(
      "--congestion", options.congestion, {1, kMaxCongestion},
      fmt::format("The length of its connections, in percent (default: {})", options.congestion));
  Option tile =
      command
          .text(
              "--tile",
              [&generate](const std::string& text) { takeTileCounts(text, generate.tiling); },
              "Write only placed.def, from N by M copies of the design in --lef and --def")
          .valueName("NxM")
          .excludes(nets)
          .excludes(congestion);
  tile.needs(command.paths("--lef", generate.tile.lefs, "Its technology and cells").needs(tile));
  tile.needs(command.path("--def", generate.tile.def, "The placed design to tile").needs(tile));
  command.number<uint64_t>(
      "--seed", options.seed, {},
      fmt::format("The same seed gives the same files (default: {})", options.seed));
}

}  // namespace mikami
