#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "cuda/cuda_backend.hpp"
#include "io/text/files.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/layer_range.hpp"
#include "tools/cli/stop_request.hpp"
#include "tools/commands.hpp"

namespace mikami {
namespace {

struct RouteArguments {
  DesignArguments design;
  std::optional<std::string> layers;  ///< `LOW:HIGH`.
  BackendMode backend = BackendMode::kAuto;
  bool verify = false;
  std::optional<double> timeLimit;  ///< In seconds.
};

RouteOptions routeOptions(const RouteArguments& arguments, const Technology& tech,
                          StopRequest& stop, Console& console) {
  RouteOptions options;
  if (arguments.layers) {
    const WireLayers range = parseLayerRange(tech, *arguments.layers);
    options.lowest = range.lowest;
    options.highest = range.highest;
  }
  options.verify = arguments.verify;
  options.onProgress = [&console](const Progress& progress) { console.showProgress(progress); };
  options.shouldStop = [&stop] { return stop.isDue(); };
  return options;
}

/// Measures the routes, and finds the causes of the violations in the report's verdict.
void assess(const Design& design, const Routing& routing, RunReport& report) {
  const Stopwatch assessing;
  report.wiring = measureWiring(design, routing);
  report.terms = measureContestTerms(design, routing);
  const std::vector<Violation>& violations = report.verdict.violations;
  report.congestion = findCongestedRegions(design.tech, violations);
  // A run that was cut short also leaves pins open that nothing blocks.
  if (!violations.empty() && !report.cutShortBy) {
    report.blockedPins = findBlockedPins(design, flatten(design), violations);
  }
  report.stages.push_back({"assess", assessing.seconds()});
}

void runRoute(const RouteArguments& arguments, Console& console) {
  // CUDA starts a third sooner with one work queue. No other thread may run during `setenv`.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
  BackendChooser chooser(arguments.backend, makeCudaBackend, console);

  RunReport report;
  const LoadedDesign loaded = beginRun(arguments.design, report, console);
  const Design& design = loaded.design;
  StopRequest stop(arguments.timeLimit, console);
  const RouteOptions options = routeOptions(arguments, design.tech, stop, console);
  RouteResult result = chooser.run(
      design, [&](const auto& backend) { return routeDesign(design, options, backend); });
  report.effort = {chooser.backend().name(), result.passes, result.searches,
                   result.verifiedSearches};
  report.stages.insert(report.stages.end(), result.stages.begin(), result.stages.end());
  report.verdict = std::move(result.verdict);
  if (result.wasStopped) report.cutShortBy = stop.cause();
  if (report.cutShortBy) {
    console.warn(fmt::format("cut short by a {}; the result is the best so far",
                             nameOf(*report.cutShortBy)));
  }
  assess(design, result.routing, report);

  const Stopwatch writing;
  const std::string text = routedDefText(loaded, result.routing);
  report.checksum = checksumOf(text);
  writeFileAtomically(arguments.design.outputs.def, text);
  report.stages.push_back({"write", writing.seconds()});
  console.info("wrote " + arguments.design.outputs.def.string());
  finishRun(design, arguments.design.outputs, report, console);
}

}  // namespace

void addRouteCommand(CommandLine& commandLine) {
  Command& command = commandLine.add("route", "Route a placed design");
  RouteArguments& route = command.runs(runRoute);
  addDesignOptions(command, route.design, "The placed design");
  command.path("-o,--output", route.design.outputs.def, "Write the routed DEF").required();
  addLayersOption(command, route.layers);
  addBackendOption(command, route.backend);
  command.flag("--verify", route.verify,
               "Repeat every search with the serial Lee router, and fail on a difference");
  addTimeLimitOption(command, route.timeLimit);
  command.verbosityFlags("Log every pass");
}

}  // namespace mikami
