#include "tools/commands.hpp"
#include "tools/routing_run.hpp"

namespace mikami {
namespace {

void runRoute(const RouteArguments& arguments, Console& console) {
  RoutingRun run(arguments, console);
  const Design& design = run.loaded().design;
  const RouteOptions options = run.options();
  RouteResult result = run.chooser().run(
      design, [&](const auto& backend) { return routeDesign(design, options, backend); });
  run.finish(design, std::move(result),
             [&run](const Routing& routing) { return routedDefText(run.loaded(), routing); });
}

}  // namespace

void addRouteCommand(CommandLine& commandLine) {
  Command& command = commandLine.add("route", "Route a placed design");
  RouteArguments& route = command.runs(runRoute);
  addRouteOptions(command, route, "The placed design");
  addReplayOption(command, route.replayedNet);
}

}  // namespace mikami
