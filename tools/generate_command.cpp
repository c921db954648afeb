#include <fmt/format.h>

#include <sstream>

#include "io/maze/grid_files.hpp"
#include "io/text/files.hpp"
#include "router/model/errors.hpp"
#include "tools/commands.hpp"
#include "tools/generate/generate_design.hpp"
#include "tools/generate/generate_grid.hpp"

namespace mikami {
namespace {

struct GenerateArguments {
  GenerateOptions options;
  DesignPaths tile;
  TileOptions tiling;
  GridOptions grid;
  std::optional<int32_t> nets;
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

void writeGrid(const GenerateArguments& arguments, Console& console) {
  GridOptions options = arguments.grid;
  options.nets = arguments.nets;
  options.seed = arguments.options.seed;
  const GridBenchmark benchmark = generateGrid(options);
  makeFolder(arguments.folder);
  const GridPaths paths{arguments.folder / "maze.grid", arguments.folder / "maze.nl"};
  writeFileAtomically(paths.grid, gridText(benchmark));
  writeFileAtomically(paths.netlist, netlistText(benchmark));
  console.info(fmt::format("wrote {} and {} with {} nets", paths.grid.string(),
                           paths.netlist.string(), benchmark.nets.size()));
}

void addGridOptions(Command& command, GridOptions& grid) {
  const Option size =
      command
          .text(
              "--grid", [&grid](const std::string& text) { parseGridSize(text, grid); },
              "Write a plain grid of this size instead, as maze.grid and maze.nl")
          .valueName("WxH");
  command.replaces(size, {"--congestion", "--tile"});
  command
      .number<int32_t>(
          "--obstacles", grid.obstaclePercent, {0, kMaxObstaclePercent},
          fmt::format("Its blocked cells, in percent (default: {})", grid.obstaclePercent))
      .needs(size);
  command
      .text(
          "--lengths", [&grid](const std::string& text) { grid.lengths = parseLengthShares(text); },
          "The mix of its nets' lengths (default: 32:60,128:30,512:10)")
      .valueName("LONGEST:WEIGHT,...")
      .needs(size);
}

void runGenerate(const GenerateArguments& arguments, Console& console) {
  if (arguments.grid.width > 0) return writeGrid(arguments, console);
  if (!arguments.tile.def.empty()) {
    TileOptions tiling = arguments.tiling;
    tiling.seed = arguments.options.seed;
    console.info("wrote " + writeTiledDesign(arguments.tile, tiling, arguments.folder).string());
    return;
  }
  GenerateOptions options = arguments.options;
  options.nets = arguments.nets.value_or(options.nets);
  if (options.nets < kMinGeneratedNets)
    throw InputError(fmt::format("--nets: a design needs at least {}", kMinGeneratedNets));
  const DesignPaths paths = writeGeneratedDesign(options, arguments.folder);
  for (const std::filesystem::path& lef : paths.lefs) console.info("wrote " + lef.string());
  console.info(fmt::format("wrote {} with {} nets", paths.def.string(), options.nets));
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
  const Option nets = command.number<int32_t>(
      "--nets", generate.nets, {1, kMaxGeneratedNets},
      fmt::format("The size of the design (default: {}, or as many as a grid takes with ease)",
                  options.nets));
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
  addGridOptions(command, generate.grid);
  command.number<uint64_t>(
      "--seed", options.seed, {},
      fmt::format("The same seed gives the same files (default: {})", options.seed));
}

}  // namespace mikami
