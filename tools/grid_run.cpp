#include "tools/grid_run.hpp"

#include <fmt/format.h>
#include <omp.h>

#include "io/maze/grid_report.hpp"
#include "io/text/files.hpp"
#include "io/view/grid_scene.hpp"
#include "router/maze/route_grid.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// The CPU routes nets whose boxes have this many cells in about the time that CUDA takes to start.
constexpr int64_t kCellsThatRepayGpuStart = 20'000'000;

/// Long nets are as much work as many pins of a chip.
int64_t pinsToWeigh(const GridBenchmark& benchmark) {
  int64_t cells = 0;
  for (const auto& [id, from, to] : benchmark.nets) {
    cells += int64_t{std::abs(from.x - to.x) + 1} * (std::abs(from.y - to.y) + 1);
  }
  const int64_t pins = 2 * std::ssize(benchmark.nets);
  return cells < kCellsThatRepayGpuStart ? pins : std::max(pins, kPinsThatRepayGpuStart);
}

GridBenchmark beginGridRun(const GridPaths& paths, const std::filesystem::path& routes,
                           const DesignArguments& arguments, RunReport& report, Console& console) {
  validateOutputPaths(arguments.outputs, {}, {paths.grid, paths.netlist, routes});
  if (arguments.threads > 0) omp_set_num_threads(arguments.threads);
  report.threads = omp_get_max_threads();
  const Stopwatch reading;
  GridBenchmark benchmark = readGridBenchmark(paths);
  report.stages.push_back({"read", reading.seconds()});
  console.info(fmt::format("read a grid of {} by {} with {} nets", benchmark.width,
                           benchmark.height, benchmark.nets.size()));
  return benchmark;
}

[[noreturn]] void finishGridRun(const GridBenchmark& benchmark, const GridVerdict& verdict,
                                const OutputPaths& outputs, RunReport& report, Console& console) {
  report.seconds = console.seconds();
  if (!outputs.jsonReport.empty()) {
    writeFileAtomically(outputs.jsonReport, gridJsonText(benchmark, verdict, report));
  }
  console.clearProgress();
  fmt::print(takesStandardOutput(outputs) ? stderr : stdout, "{}",
             gridSummaryText(benchmark, verdict, report));
  exitAtOnce(verdict.isClean() ? ExitCode::kClean : ExitCode::kViolations);
}

}  // namespace

Option addGridOptions(Command& command, GridPaths& paths) {
  Option grid = command.path("--grid", paths.grid, "A plain grid, in the place of LEF and DEF");
  grid.needs(command.path("--netlist", paths.netlist, "Its nets").needs(grid));
  command.replaces(grid, {"--lef", "--def", "--guide", "--block", "--layers", "--drc-report",
                          "--wires-only", "--rc"});
  return grid;
}

bool isGridRun(const DesignPaths& design, const GridPaths& grid) {
  if (!grid.grid.empty()) return true;
  if (!design.lefs.empty() && !design.def.empty()) return false;
  throw InputError(fmt::format("{} is required, or else --grid and --netlist",
                               design.lefs.empty() ? "--lef" : "--def"));
}

void routeGridFiles(const GridPaths& paths, const RouteArguments& arguments, Console& console) {
  const OutputPaths& outputs = arguments.design.outputs;
  BackendChooser chooser = chooserFor(arguments.backend, console);
  RunReport report;
  const GridBenchmark benchmark = beginGridRun(paths, {}, arguments.design, report, console);
  StopRequest stop(arguments.timeLimit, console);
  RunPicture picture(outputs.picture, console);
  if (arguments.replayedNet) {
    picture.chooseReplayed(view::layoutOf(benchmark, GridRouting(benchmark.nets.size())),
                           *arguments.replayedNet);
    chooser.observe(picture.observer());
  }
  const RouteOptions options = routeOptionsOf(arguments, kGridStrategy, stop, picture, console);
  GridResult result;
  chooser.run(pinsToWeigh(benchmark), [&](const auto& backend) {
    result = routeGrid(benchmark, options, backend);
    return RouteResult();
  });
  reportEffort(result, chooser.backend(), stop, report, console);

  const Stopwatch writing;
  const std::string text = routeText(benchmark, result.routing);
  report.checksum = checksumOf(text);
  writeFileAtomically(outputs.def, text);
  report.stages.push_back({"write", writing.seconds()});
  console.info("wrote " + outputs.def.string());
  if (!outputs.picture.empty()) {
    picture.write(
        view::sceneOf(benchmark, view::layoutOf(benchmark, result.routing), result.verdict));
  }
  finishGridRun(benchmark, result.verdict, outputs, report, console);
}

void checkGridFiles(const GridPaths& paths, const std::filesystem::path& routes,
                    const DesignArguments& arguments, Console& console) {
  RunReport report;
  const GridBenchmark benchmark = beginGridRun(paths, routes, arguments, report, console);
  const Stopwatch checking;
  const std::string text = readFile(routes);
  report.checksum = checksumOf(text);
  const GridVerdict verdict =
      checkGrid(benchmark, parseGridRouting({routes.string(), text}, benchmark));
  report.stages.push_back({"check", checking.seconds()});
  finishGridRun(benchmark, verdict, arguments.outputs, report, console);
}

}  // namespace mikami
