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
#include "router/parallel/large_pages.hpp"
#include "tools/cli/layer_range.hpp"

namespace mikami {

BackendChooser chooserFor(BackendMode mode, Console& console) {
  // CUDA starts a third sooner with one work queue. No other thread may run during `setenv`.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
  return {mode, makeCudaBackend, console};
}

RouteOptions routeOptionsOf(const RouteArguments& arguments, const Strategy& base,
                            StopRequest& stop, RunPicture& picture, Console& console) {
  RouteOptions options;
  options.strategy = base;
  for (const std::string& settings : arguments.strategy) {
    options.strategy = withSettings(options.strategy, settings);
  }
  options.onStage = stageRanges();
  options.verify = arguments.verify;
  options.onProgress = [&console, &picture](const Progress& progress) {
    console.showProgress(progress);
    picture.notePass(progress);
  };
  options.shouldStop = [&stop] { return stop.isDue(); };
  return options;
}

void reportEffort(const RouteEffort& effort, const Backend& backend, const StopRequest& stop,
                  RunReport& report, Console& console) {
  report.effort = {backend.name(), effort.passes, effort.searches, effort.verifiedSearches,
                   backend.peakDeviceBytes()};
  report.stages.insert(report.stages.end(), effort.stages.begin(), effort.stages.end());
  if (effort.wasStopped) report.cutShortBy = stop.cause();
  if (report.cutShortBy) {
    console.warn(fmt::format("cut short by a {}; the result is the best so far",
                             nameOf(*report.cutShortBy)));
  }
}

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
               "Repeat every search with a serial router, and fail on a difference");
  addTimeLimitOption(command, route.timeLimit);
  command.verbosityFlags("Log every pass");
}

RoutingRun::RoutingRun(const RouteArguments& arguments, Console& console)
    : arguments_(arguments),
      console_(console),
      chooser_(chooserFor(arguments.backend, console)),
      loaded_(beginRun(arguments.design, report_, console, [this] { leaveCoreToGpu(); })),
      stop_(arguments.timeLimit, console),
      picture_(arguments.design.outputs.picture, console) {
  loan_.keepWhile(false);
  if (!arguments.replayedNet) return;
  picture_.chooseReplayed(loaded_.design, *arguments.replayedNet);
  chooser_.observe(picture_.observer());
}

RouteOptions RoutingRun::options() {
  RouteOptions options = routeOptionsOf(arguments_, {}, stop_, picture_, console_);
  if (arguments_.layers) {
    const WireLayers range = parseLayerRange(loaded_.design.tech, *arguments_.layers);
    options.lowest = range.lowest;
    options.highest = range.highest;
  }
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

void RoutingRun::writeDef(std::vector<TextEdit> edits) {
  const DesignArguments& files = arguments_.design;
  const auto whole = withEdits<RawVector<char>>(loaded_.source.text, std::move(edits));
  std::string_view text(whole.data(), whole.size());
  std::string wiresOnly;
  if (files.outputs.isWiresOnly) {
    wiresOnly = wiresOnlyDef(
        files.inputs.base.empty() ? loaded_.source.text : loaded_.defWithoutBase, text);
    text = wiresOnly;
  }
  sideBySide([&] { writeFileAtomically(files.outputs.def, text); },
             [&] { report_.checksum = checksumOf(text); });
}

void RoutingRun::finish(const Design& design, RouteResult result,
                        const std::function<std::vector<TextEdit>(const Routing&)>& editsOf) {
  reportEffort(result, chooser_.backend(), stop_, report_, console_);
  report_.verdict = std::move(result.verdict);
  assess(design, result.routing);

  const OutputPaths& outputs = arguments_.design.outputs;
  const Stopwatch writing;
  writeDef(editsOf(result.routing));
  if (!outputs.rc.empty()) {
    writeFileAtomically(outputs.rc, rcText(design, loaded_.electrical, result.routing));
  }
  report_.stages.push_back({"write", writing.seconds()});
  console_.info("wrote " + outputs.def.string());
  if (!outputs.picture.empty()) draw(design, result.routing);
  finishRun(design, outputs, report_, console_);
}

}  // namespace mikami
