#include "io/def/def_writer.hpp"
#include "tools/commands.hpp"
#include "tools/grid_run.hpp"

namespace mikami {
namespace {

struct Arguments : RouteArguments {
  GridPaths grid;
};

void runRoute(const Arguments& arguments, Console& console) {
  if (isGridRun(arguments.design.inputs, arguments.grid))
    routeGridFiles(arguments.grid, arguments, console);
  RoutingRun run(arguments, console);
  const Design& design = run.loaded().design;
  RouteOptions options = run.options();
  options.onStage = [&run, mark = options.onStage](const std::string& stage) {
    run.leaveCoreToGpu();
    if (mark) mark(stage);
  };
  RouteResult result = run.chooser().run(
      design, [&](const auto& backend) { return routeDesign(design, options, backend); });
  run.finish(design, std::move(result), [&](const Routing& routing) {
    return routingEdits(design, run.loaded().source, routing);
  });
}

}  // namespace

void addRouteCommand(CommandLine& commandLine) {
  Command& command = commandLine.add("route", "Route a placed design, or a plain grid");
  Arguments& route = command.runs(runRoute);
  addRouteOptions(command, route, "The placed design");
  addReplayOption(command, route.replayedNet);
  addGridOptions(command, route.grid);
  const auto takeSearch = [&route](const std::string& name) {
    withSettings({}, "search=" + name);
    route.strategy.push_back("search=" + name);
  };
  command
      .text("--search", takeSearch, "Find the cheapest paths (default), or those of fewest bends")
      .valueName("cheapest|mikami");
  addStrategyOption(command, route.strategy,
                    "How to search; only search, boundary and order change the result");
}

}  // namespace mikami
