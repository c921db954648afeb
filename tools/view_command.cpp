#include "io/maze/grid_files.hpp"
#include "io/nets/net_list.hpp"
#include "io/view/changes.hpp"
#include "io/view/design_scene.hpp"
#include "io/view/grid_scene.hpp"
#include "io/view/selection.hpp"
#include "router/flow/lone_net.hpp"
#include "router/maze/route_grid.hpp"
#include "router/model/cut_arrays.hpp"
#include "router/model/errors.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/layer_range.hpp"
#include "tools/cli/region.hpp"
#include "tools/commands.hpp"
#include "tools/run_picture.hpp"

namespace mikami {
namespace {

struct ViewArguments {
  DesignArguments design;
  GridPaths grid;
  std::filesystem::path gridRoutes;
  std::filesystem::path base;
  std::filesystem::path nets;
  std::optional<std::string> layers;
  std::optional<RegionArgument> region;
  std::optional<std::string> replayedNet;
  SearchKind search = SearchKind::kCheapest;
};

/// The part of a design that the options ask for.
struct Excerpt {
  std::optional<WireLayers> layers;
  std::optional<std::vector<NetId>> nets;
  std::optional<Box> region;

  Excerpt(const ViewArguments& arguments, const Design& design) {
    if (arguments.layers) layers = parseLayerRange(design.tech, *arguments.layers);
    if (!arguments.nets.empty()) nets = readNetList(arguments.nets, design);
    if (arguments.region) region = regionOf(design, *arguments.region);
  }

  [[nodiscard]] view::Scene of(view::Scene scene) const {
    if (layers) view::keepLayers(layers->lowest, layers->highest, scene);
    if (nets) view::keepNets(*nets, scene);
    if (region) view::keepRegion(*region, scene);
    return scene;
  }
};

/// Runs `route(options, backend)` for nothing but the record of its probes.
template <class Route>
void record(const ViewArguments& arguments, const Excerpt& excerpt, RouteOptions options,
            RunPicture& picture, const Route& route) {
  if (excerpt.layers) {
    options.lowest = excerpt.layers->lowest;
    options.highest = excerpt.layers->highest;
  }
  options.strategy.search = arguments.search;
  const std::unique_ptr<Backend> backend = makeObservedCpuBackend(picture.observer());
  route(options, [&backend]() -> Backend& { return *backend; });
}

view::Scene designScene(const ViewArguments& arguments, RunPicture& picture, Console& console) {
  RunReport report;
  const LoadedDesign loaded = beginRun(arguments.design, report, console);
  const Design& design = loaded.design;
  const Excerpt excerpt(arguments, design);
  std::optional<Design> base;
  if (!arguments.base.empty()) base = readBase(arguments.design.inputs, arguments.base, design);
  if (arguments.replayedNet) {
    const NetId net = picture.chooseReplayed(design, *arguments.replayedNet);
    record(arguments, excerpt, {}, picture, [&](const RouteOptions& options, const auto& backend) {
      routeDesign(withOnlyOneNetToRoute(design, net), options, backend);
    });
  }

  const RawVector<Shape> shapes = flattenWithCutArrays(design);
  const Verdict verdict = Checker(design, shapes).check({});
  writeDrcReport(design, verdict, arguments.design.outputs);
  view::Scene scene = view::sceneOf(design, {}, verdict);
  if (base) view::addChanges(*base, design, {}, scene);
  return excerpt.of(std::move(scene));
}

view::Scene gridScene(const ViewArguments& arguments, RunPicture& picture) {
  const GridBenchmark benchmark = readGridBenchmark(arguments.grid);
  const auto routesIn = [&benchmark](const std::filesystem::path& path) {
    return path.empty() ? GridRouting(benchmark.nets.size()) : readGridRouting(path, benchmark);
  };
  const GridRouting routing = routesIn(arguments.gridRoutes);
  const Design layout = view::layoutOf(benchmark, routing);
  const Excerpt excerpt(arguments, layout);
  if (arguments.replayedNet) {
    const NetId net = picture.chooseReplayed(layout, *arguments.replayedNet);
    RouteOptions forGrid;
    forGrid.strategy = kGridStrategy;
    record(arguments, excerpt, forGrid, picture,
           [&](const RouteOptions& options, const auto& backend) {
             routeGrid(withOnlyOneNetToRoute(benchmark, routing, net), options, backend);
           });
  }
  view::Scene scene = view::sceneOf(benchmark, layout, checkGrid(benchmark, routing));
  if (!arguments.base.empty()) {
    view::addChanges(view::layoutOf(benchmark, routesIn(arguments.base)), layout, {}, scene);
  }
  return excerpt.of(std::move(scene));
}

void runView(const ViewArguments& arguments, Console& console) {
  const DesignArguments& design = arguments.design;
  const GridPaths& grid = arguments.grid;
  if (design.inputs.def.empty() && grid.grid.empty()) {
    throw InputError("view needs --lef and --def, or --grid and --netlist");
  }
  validateOutputPaths(
      design.outputs, design.inputs,
      {grid.grid, grid.netlist, arguments.gridRoutes, arguments.base, arguments.nets});
  RunPicture picture(design.outputs.picture, console);
  picture.write(grid.grid.empty() ? designScene(arguments, picture, console)
                                  : gridScene(arguments, picture));
}

void addViewInputs(Command& command, ViewArguments& view) {
  DesignPaths& inputs = view.design.inputs;
  Option lef =
      command.paths("--lef", inputs.lefs, "Technology and cells; repeat, technology first");
  const Option def = command.path("--def", inputs.def, "The design, routed or not").needs(lef);
  lef.needs(def);
  Option grid = command.path("--grid", view.grid.grid, "A grid benchmark").excludes(def);
  grid.needs(command.path("--netlist", view.grid.netlist, "Its nets").needs(grid));
  command.path("--route", view.gridRoutes, "Its paths").needs(grid);
  command
      .path("--drc-report", view.design.outputs.drcReport,
            "Write every violation; as KLayout markers if the name ends in .lyrdb")
      .needs(def);
}

}  // namespace

void addViewCommand(CommandLine& commandLine) {
  Command& command = commandLine.add("view", "Draw a design as an interactive page or a still");
  ViewArguments& view = command.runs(runView);
  command.path("-o,--output", view.design.outputs.picture, "The picture: .html, .png or .svg")
      .required();
  addViewInputs(command, view);
  command.path("--base", view.base, "An earlier routing; shows the wires added and removed");
  command
      .text(
          "--layers", [&view](const std::string& range) { view.layers = range; },
          "Draw only these layers, by name")
      .valueName("LOW:HIGH");
  command.path("--nets", view.nets, "Draw only the wires of the nets that it names");
  command.corners("--region", view.region, "Draw only this box, in microns or a grid's cells");
  addReplayOption(command, view.replayedNet);
  command.choice<SearchKind>("--search", view.search,
                             {{"cheapest", SearchKind::kCheapest}, {"mikami", SearchKind::kMikami}},
                             "The search that --replay makes (default: cheapest)");
  addThreadsOption(command, view.design.threads);
  command.verbosityFlags();
  command.examples(
      "  mikami view --lef tech.lef --lef cells.lef --def routed.def -o routed.html\n"
      "  mikami view --lef tech.lef --lef cells.lef --def routed.def --region 0 0 20 10 -o a.png");
}

}  // namespace mikami
