#include <fmt/format.h>

#include "io/def/edited_def.hpp"
#include "io/nets/net_list.hpp"
#include "router/eco/session.hpp"
#include "router/model/errors.hpp"
#include "tools/cli/region.hpp"
#include "tools/commands.hpp"
#include "tools/routing_run.hpp"

namespace mikami {
namespace {

struct EcoArguments {
  RouteArguments route;
  std::filesystem::path nets;
  std::filesystem::path frozenNets;
  std::vector<std::string> frozenLayers;
  std::optional<RegionArgument> region;
};

void appendNames(std::string_view list, std::vector<std::string>& names) {
  for (size_t comma = 0; comma != std::string_view::npos; list.remove_prefix(comma + 1)) {
    comma = list.find(',');
    names.emplace_back(list.substr(0, comma));
  }
}

LayerId layerNamed(const Technology& tech, const std::string& name) {
  const auto found = std::ranges::find(tech.layers, name, &Layer::name);
  if (found != tech.layers.end()) return static_cast<LayerId>(found - tech.layers.begin());
  std::string known;
  for (const Layer& layer : tech.layers) known += " " + layer.name;
  throw InputError(
      fmt::format("--freeze-layers: '{}' is no routing or cut layer; the LEF has:{}", name, known));
}

std::vector<NetId> netsIn(const std::filesystem::path& list, const Design& design) {
  return list.empty() ? std::vector<NetId>{} : readNetList(list, design);
}

EcoLimits limitsOf(const EcoArguments& arguments, const Design& design) {
  EcoLimits limits{netsIn(arguments.frozenNets, design)};
  for (const std::string& name : arguments.frozenLayers) {
    limits.frozenLayers.push_back(layerNamed(design.tech, name));
  }
  if (arguments.region) limits.region = regionOf(design, *arguments.region);
  return limits;
}

int64_t countPinsToConnect(const EcoSession& session, const std::vector<NetId>& named) {
  int64_t pins =
      std::ranges::count(session.verdict().violations, ViolationKind::kOpen, &Violation::kind);
  for (const NetId net : named) pins += std::ssize(session.design().nets[net].pins);
  return pins;
}

void warnOfUnmoved(const Design& design, const std::vector<NetId>& named,
                   const std::vector<NetChange>& changes, Console& console) {
  const auto unmoved = std::ranges::count_if(named, [&](NetId net) {
    return !design.nets[net].wiring.empty() &&
           !std::ranges::binary_search(changes, net, {}, &NetChange::net);
  });
  if (unmoved > 0) {
    console.warn(fmt::format("--nets: no other route was found for {} of the {} nets named",
                             unmoved, named.size()));
  }
}

void runEco(const EcoArguments& arguments, Console& console) {
  const DesignArguments& files = arguments.route.design;
  validateOutputPaths(files.outputs, files.inputs,
                      {files.inputs.base, arguments.nets, arguments.frozenNets});
  RoutingRun run(arguments.route, console);
  const Design& input = run.loaded().design;
  const std::vector<NetId> named = netsIn(arguments.nets, input);

  const Stopwatch checking;
  EcoSession session(input, {run.options(), limitsOf(arguments, input)});
  for (const NetId net : named) session.ripUp(net);
  session.commit();
  run.report().stages.push_back({"check", checking.seconds()});

  RouteResult result =
      run.chooser().run(countPinsToConnect(session, named), [&](const auto& backend) {
        const Stopwatch repairing;
        session.undo();  // What a GPU that failed has left.
        EcoResult eco = session.reroute(&backend());
        run.report().eco = {eco.changes, session.hindrances()};
        eco.stages = {{"repair", repairing.seconds()}};
        return RouteResult{eco, {}, session.verdict()};
      });
  warnOfUnmoved(input, named, run.report().eco->changes, console);
  run.finish(session.design(), std::move(result),
             [&](const Routing&) { return defEdits(run.loaded(), session.design()); });
}

}  // namespace

void addEcoCommand(CommandLine& commandLine) {
  Command& command =
      commandLine.add("eco", "Mend a routed design after a change, and touch nothing else");
  EcoArguments& eco = command.runs(runEco);
  addRouteOptions(command, eco.route, "The changed design, with its old wires or none");
  command.path("--base", eco.route.design.inputs.base,
               "The design as it was routed before: nets without wires take theirs from it");
  command.path("--nets", eco.nets, "Route anew the nets that this file names");
  command.path("--freeze-nets", eco.frozenNets, "Leave the nets that this file names as they are");
  command
      .text(
          "--freeze-layers",
          [&eco](const std::string& list) { appendNames(list, eco.frozenLayers); },
          "Leave these routing or cut layers as they are")
      .valueName("A,B")
      .repeated();
  command.corners("--region", eco.region, "Change nothing outside this box, in microns");
  command.examples(
      "  mikami eco --lef tech.lef --lef cells.lef --def changed.def -o mended.def\n"
      "  mikami eco --lef tech.lef --lef cells.lef --def placed.def --base routed.def -o "
      "mended.def");
}

}  // namespace mikami
