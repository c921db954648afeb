#include <cstdlib>
#include <utility>

#include "cuda/cuda_backend.hpp"
#include "io/text/files.hpp"
#include "tools/cli/layer_range.hpp"
#include "tools/commands.hpp"

namespace mikami {
namespace {

RouteOptions routeOptions(const RouteArguments& arguments, const Technology& tech,
                          Console& console) {
  RouteOptions options;
  if (arguments.layers) {
    const WireLayers range = parseLayerRange(tech, *arguments.layers);
    options.lowest = range.lowest;
    options.highest = range.highest;
  }
  options.verify = arguments.verify;
  options.onProgress = [&console](const Progress& progress) { console.showProgress(progress); };
  return options;
}

}  // namespace

void runRoute(const RouteArguments& arguments, Console& console) {
  // CUDA starts a third sooner with one work queue. No other thread may run during `setenv`.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
  BackendChooser chooser(arguments.backend, makeCudaBackend, console);

  RunReport report;
  const LoadedDesign loaded = beginRun(arguments.design, report, console);
  const Design& design = loaded.design;
  const RouteOptions options = routeOptions(arguments, design.tech, console);
  RouteResult result = chooser.run(
      design, [&](const auto& backend) { return routeDesign(design, options, backend); });
  report.effort = {chooser.backend().name(), result.passes, result.searches,
                   result.verifiedSearches};
  report.stages.insert(report.stages.end(), result.stages.begin(), result.stages.end());
  report.verdict = std::move(result.verdict);
  report.wiring = measureWiring(design, result.routing);

  const Stopwatch writing;
  const std::string text = routedDefText(loaded, result.routing);
  report.checksum = checksumOf(text);
  writeFileAtomically(arguments.design.outputs.def, text);
  report.stages.push_back({"write", writing.seconds()});
  console.info("wrote " + arguments.design.outputs.def.string());
  finishRun(design, arguments.design.outputs, report, console);
}

}  // namespace mikami
