#include "tools/routing_run.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "cuda/cuda_backend.hpp"
#include "io/def/wires_only.hpp"
#include "io/rc/rc_writer.hpp"
#include "io/text/files.hpp"
#include "io/view/changes.hpp"
#include "io/view/design_scene.hpp"
#include "router/model/cut_arrays.hpp"
#include "tools/cli/layer_range.hpp"

namespace mikami {
namespace {

BackendChooser chooserFor(BackendMode mode, Console& console) {
  // CUDA starts a third sooner with one work queue. No other thread may run during `setenv`.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
  return {mode, makeCudaBackend, console};
}

}  // namespace

void addRouteOptions(Command& command, RouteArguments& route, const std::string& defHelp) {
  addDesignOptions(command, route.design, defHelp);
  command.path("-o,--output", route.design.outputs.def, "Write the routed DEF").required();
  command.flag("--wires-only", route.design.outputs.isWiresOnly,
               "Write only the DEF's header, new vias and nets, to be read on top of the design");
  command.path("--rc", route.design.outputs.rc, "Write each net's RC tree, in qrouter's form");
  command.path("--view", route.design.outputs.picture, "Draw the result: .html, .png or .svg");
  addLayersOption(command, route.layers);
  addBackendOption(command, route.backend);
  command.flag("--verify", route.verify,
               "Repeat every search with the serial Lee router, and fail on a difference");
  addTimeLimitOption(command, route.timeLimit);
  command.verbosityFlags("Log every pass");
}

RoutingRun::RoutingRun(const RouteArguments& arguments, Console& console)
    : arguments_(arguments),
      console_(console),
      chooser_(chooserFor(arguments.backend, console)),
      loaded_(beginRun(arguments.design, report_, console)),
      stop_(arguments.timeLimit, console),
      picture_(arguments.design.outputs.picture, console) {
  if (!arguments.replayedNet) return;
  picture_.chooseReplayed(loaded_.design, *arguments.replayedNet);
  chooser_.observe(picture_.observer());
}

RouteOptions RoutingRun::options() {
  RouteOptions options;
  if (arguments_.layers) {
    const WireLayers range = parseLayerRange(loaded_.design.tech, *arguments_.layers);
    options.lowest = range.lowest;
    options.highest = range.highest;
  }
  options.verify = arguments_.verify;
  options.onProgress = [this](const Progress& progress) {
    console_.showProgress(progress);
    picture_.notePass(progress);
  };
  options.shouldStop = [this] { return stop_.isDue(); };
  return options;
}

/// Measures the routes, and finds the causes of the violations in the report's verdict.
void RoutingRun::assess(const Design& design, const Routing& routing) {
  const Stopwatch assessing;
  report_.wiring = measureWiring(design, routing);
  report_.terms = measureContestTerms(design, routing);
  const std::vector<Violation>& violations = report_.verdict.violations;
  report_.congestion = findCongestedRegions(design.tech, violations);
  // A run that was cut short also leaves pins open that nothing blocks.
  if (!violations.empty() && !report_.cutShortBy) {
    report_.blockedPins = findBlockedPins(design, flattenWithCutArrays(design), violations);
  }
  report_.stages.push_back({"assess", assessing.seconds()});
}

/// The picture of an ECO shows its changes: against the base, or else against the input's wires.
void RoutingRun::draw(const Design& design, const Routing& routing) {
  const Stopwatch drawing;
  view::Scene scene = view::sceneOf(design, routing, report_.verdict);
  const DesignPaths& inputs = arguments_.design.inputs;
  if (!inputs.base.empty()) {
    view::addChanges(readBase(inputs, inputs.base, design), design, routing, scene);
  } else if (report_.eco) {
    view::addChanges(loaded_.design, design, routing, scene);
  }
  picture_.write(std::move(scene));
  report_.stages.push_back({"view", drawing.seconds()});
}

void RoutingRun::finish(const Design& design, RouteResult result,
                        const std::function<std::string(const Routing&)>& defText) {
  report_.effort = {chooser_.backend().name(), result.passes, result.searches,
                    result.verifiedSearches, chooser_.backend().peakDeviceBytes()};
  report_.stages.insert(report_.stages.end(), result.stages.begin(), result.stages.end());
  report_.verdict = std::move(result.verdict);
  if (result.wasStopped) report_.cutShortBy = stop_.cause();
  if (report_.cutShortBy) {
    console_.warn(fmt::format("cut short by a {}; the result is the best so far",
                              nameOf(*report_.cutShortBy)));
  }
  assess(design, result.routing);

  const OutputPaths& outputs = arguments_.design.outputs;
  const Stopwatch writing;
  std::string text = defText(result.routing);
  if (outputs.isWiresOnly) {
    const bool hasBase = !arguments_.design.inputs.base.empty();
    text = wiresOnlyDef(hasBase ? loaded_.defWithoutBase : loaded_.source.text, text);
  }
  report_.checksum = checksumOf(text);
  writeFileAtomically(outputs.def, text);
  if (!outputs.rc.empty()) {
    writeFileAtomically(outputs.rc, rcText(design, loaded_.electrical, result.routing));
  }
  report_.stages.push_back({"write", writing.seconds()});
  console_.info("wrote " + outputs.def.string());
  if (!outputs.picture.empty()) draw(design, result.routing);
  finishRun(design, outputs, report_, console_);
}

}  // namespace mikami
