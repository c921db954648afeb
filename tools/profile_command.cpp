#include <fmt/format.h>
#include <omp.h>

#include "cuda/cuda_backend.hpp"
#include "cuda/replay.hpp"
#include "io/profile/profile_files.hpp"
#include "io/text/files.hpp"
#include "router/profile/workloads.hpp"
#include "tools/cli/layer_range.hpp"
#include "tools/commands.hpp"
#include "tools/generate/generate_design.hpp"
#include "tools/grid_run.hpp"

namespace mikami {
namespace {

constexpr int32_t kMaxRepeats = 1000;

struct ProfileArguments {
  DesignArguments design;
  GridPaths grid;
  std::optional<std::string> layers;
  BackendMode backend = BackendMode::kAuto;
  std::vector<std::string> strategies;
  ProfileOptions options;
  std::filesystem::path folder;
};

void prepareFolder(const ProfileArguments& arguments) {
  if (arguments.folder.empty()) return;
  makeFolder(arguments.folder);
  for (const ProfileFile& file : kProfileFiles) {
    validateOutputPaths({{}, arguments.folder / file.name, {}}, arguments.design.inputs,
                        {arguments.grid.grid, arguments.grid.netlist});
  }
}

void profile(const Workload& workload, const ProfileArguments& arguments, Console& console) {
  prepareFolder(arguments);
  ProfileOptions options = arguments.options;
  for (const std::string& settings : arguments.strategies) {
    options.strategies.push_back(withSettings(workload.base, settings));
  }
  options.log = [&console](const std::string& line) { console.info(line); };
  options.onStage = stageRanges();
  std::unique_ptr<Backend> gpu;
  if (arguments.backend == BackendMode::kCuda ||
      (arguments.backend == BackendMode::kAuto && hasCudaDevice())) {
    gpu = makeCudaBackend();
    options.gpu = {describeCudaDevice(), gpu.get(),
                   [&gpu](const SearchBatch& batch) { return makeCudaReplayer(*gpu, batch); }};
  } else {
    console.info("with no GPU, the strategies are counted and not timed");
  }
  const Profile result = profileOf(workload, options);
  fmt::print("{}", profileText(result));
  if (arguments.folder.empty()) return;
  for (const ProfileFile& file : kProfileFiles) {
    writeFileAtomically(arguments.folder / file.name, file.text(result));
    console.info("wrote " + (arguments.folder / file.name).string());
  }
}

void runProfile(const ProfileArguments& arguments, Console& console) {
  if (isGridRun(arguments.design.inputs, arguments.grid)) {
    if (arguments.design.threads > 0) omp_set_num_threads(arguments.design.threads);
    const GridBenchmark benchmark = readGridBenchmark(arguments.grid);
    profile(workloadOf(benchmark, arguments.grid.grid.filename().string()), arguments, console);
    return;
  }
  RunReport report;
  const LoadedDesign loaded = beginRun(arguments.design, report, console);
  WireLayers layers;
  if (arguments.layers) layers = parseLayerRange(loaded.design.tech, *arguments.layers);
  profile(workloadOf(loaded.design, layers.lowest, layers.highest), arguments, console);
}

}  // namespace

void addProfileCommand(CommandLine& commandLine) {
  Command& command =
      commandLine.add("profile", "Time and count probe strategies on the same searches");
  ProfileArguments& arguments = command.runs(runProfile);
  ProfileOptions& options = arguments.options;
  addInputOptions(command, arguments.design.inputs, "The placed design");
  addLayersOption(command, arguments.layers);
  addGridOptions(command, arguments.grid);
  command.path("-o,--output", arguments.folder, "Write a page of charts, JSON and CSV there")
      .valueName("DIR");
  addStrategyOption(command, arguments.strategies, "One to profile; repeat (default: a sweep)");
  command.number<int64_t>(
      "--searches", options.mostSearches, {1, INT32_MAX},
      fmt::format("Replay at most so many of the searches (default: {})", options.mostSearches));
  command.number<int32_t>(
      "--repeats", options.repeats, {1, kMaxRepeats},
      fmt::format("Timed runs after the warm-up (default: {})", options.repeats));
  command.choice<BackendMode>(
      "--backend", arguments.backend,
      {{"auto", BackendMode::kAuto}, {"cuda", BackendMode::kCuda}, {"cpu", BackendMode::kCpu}},
      "Whether to use a GPU (default: auto, if there is one)");
  addThreadsOption(command, arguments.design.threads);
  command.verbosityFlags();
  command.examples(
      "  mikami profile --grid maze.grid --netlist maze.nl -o profile\n"
      "  mikami profile --lef tech.lef --lef cells.lef --def placed.def --strategy rows=warp");
}

}  // namespace mikami
