// What eco.py needs of the library: changed designs, and the time of the resident API.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "io/def/edited_def.hpp"
#include "io/text/files.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/layer_range.hpp"
#include "tools/generate/seeded_changes.hpp"

namespace mikami {
namespace {

using generate::ChangeKind;

struct Arguments {
  DesignPaths inputs;
  std::optional<std::string> layers;
  std::filesystem::path output;
  uint64_t seed = 1;
  int32_t count = 100;
  int32_t copies = 1;
};

/// Adds a copy of `tile` to the right of the design, with its own tracks.
void appendCopy(const Design& tile, int32_t number, Design& design) {
  const Coord gap = 2 * tile.tech.unitsPerMicron;  // Between the pins at the two edges.
  // Cells are moved by whole sites, which must suit the tracks of every copy.
  const Coord site = generate::Rows(tile).site();
  const Point by{floorTo(design.die.xhi + gap - tile.die.xlo, site), 0};
  const std::string suffix = fmt::format("_copy{}", number);
  const int32_t instances = design.instances.count();
  const auto ioPins = static_cast<int32_t>(design.ioPins.size());
  const int32_t nets = design.nets.count();
  const auto moveAll = [by](auto& shapes) {
    for (auto& shape : shapes) shape.box = moved(shape.box, by);
  };
  design.die = hull(design.die, moved(tile.die, by));
  for (TrackPattern pattern : tile.tracks) {
    pattern.start += by.x;
    if (pattern.isVertical) design.tracks.push_back(pattern);
  }
  for (const Instance& cell : tile.instances) {
    design.instances.add({cell.name + suffix, cell.macro, cell.at + by, cell.orientation});
  }
  for (IoPin pin : tile.ioPins) {
    if (pin.net != NetId::kNone) pin.net = NetId{indexOf(pin.net) + nets};
    moveAll(pin.shapes);
    design.ioPins.push_back(std::move(pin));
  }
  std::vector<Obstruction> blockages = tile.blockages;
  moveAll(blockages);
  design.blockages.insert(design.blockages.end(), blockages.begin(), blockages.end());
  for (Net net : tile.nets) {
    net.name += suffix;
    for (std::vector<PinRef>* pins : {&net.pins, &net.specialPins}) {
      for (PinRef& pin : *pins) {
        pin = pin.instance == InstanceId::kNone
                  ? PinRef{pin.instance, pin.pin + ioPins}
                  : PinRef{InstanceId{indexOf(pin.instance) + instances}, pin.pin};
      }
    }
    for (Wiring* wiring : {&net.wiring, &net.specialWiring}) {
      for (Wire& wire : wiring->wires)
        std::tie(wire.from, wire.to) = std::pair(wire.from + by, wire.to + by);
      for (PlacedVia& via : wiring->vias) via.at = via.at + by;
      moveAll(wiring->patches);
    }
    design.nets.add(std::move(net));
  }
}

void writeChange(const Arguments& arguments, Console& /*console*/) {
  const LoadedDesign loaded = readDesign(arguments.inputs);
  EcoSession session(loaded.design);
  generate::SeededChanges changes(session, arguments.seed);
  changes.touch(arguments.count);
  writeFileAtomically(arguments.output, editedDefText(loaded, changes.changedDesign()));
  fmt::print("{{\"touched\": {}}}\n", changes.touched().size());
  exitAtOnce(ExitCode::kClean);
}

/// Moves and resizes one cell at a time. Each time is that of the edit, the reroute and the commit.
void timeOneCellChanges(const Arguments& arguments, Console& /*console*/) {
  const Design tile = readDesign(arguments.inputs).design;
  Design design = tile;
  for (int32_t copy = 1; copy < arguments.copies; ++copy) appendCopy(tile, copy, design);
  EcoOptions options;
  if (arguments.layers) {
    const WireLayers range = parseLayerRange(design.tech, *arguments.layers);
    options.route.lowest = range.lowest;
    options.route.highest = range.highest;
  }
  const Stopwatch loading;
  EcoSession session(std::move(design), options);
  const double loadSeconds = loading.seconds();
  generate::SeededChanges changes(session, arguments.seed);
  std::vector<double> seconds;
  std::vector<double> cpuSeconds;
  int32_t clean = 0;
  size_t changedNets = 0;
  for (int32_t i = 0; i < arguments.count; ++i) {
    const std::clock_t cpuBefore = std::clock();
    const Stopwatch changing;
    changes.make(i % 2 == 0 ? ChangeKind::kMove : ChangeKind::kResize);
    const EcoResult result = session.reroute();
    session.commit();
    seconds.push_back(changing.seconds());
    cpuSeconds.push_back(static_cast<double>(std::clock() - cpuBefore) / CLOCKS_PER_SEC);
    clean += result.isClean ? 1 : 0;
    changedNets += result.changes.size();
  }
  fmt::print(R"({{"nets": {}, "load_seconds": {}, "clean": {}, "changed_nets": {}, )",
             session.design().nets.size(), loadSeconds, clean, changedNets);
  fmt::print("\"seconds\": [{}], \"cpu_seconds\": [{}]}}\n", fmt::join(seconds, ", "),
             fmt::join(cpuSeconds, ", "));
  exitAtOnce(ExitCode::kClean);
}

Arguments& addCommand(Command& command, void (*run)(const Arguments&, Console&),
                      const std::string& countHelp) {
  Arguments& arguments = command.runs(run);
  addInputOptions(command, arguments.inputs, "The routed design");
  command.number<uint64_t>("--seed", arguments.seed, {}, "The same seed gives the same changes");
  command.number<int32_t>("--count", arguments.count, {1, INT32_MAX}, countHelp);
  return arguments;
}

ExitCode run(std::vector<std::string> words) {
  constexpr int32_t kMostCopies = 100;
  CommandLine commandLine("Seeded changes to a routed design.", "", "");
  Command& change = commandLine.add("change", "Write the design with changes and its old wires");
  change.path("-o", addCommand(change, writeChange, "Nets to touch").output, "The DEF").required();
  Command& time = commandLine.add("time", "Time changes of one cell through the resident API");
  Arguments& timed = addCommand(time, timeOneCellChanges, "Changes to make");
  time.number<int32_t>("--copies", timed.copies, {1, kMostCopies}, "Of the design, side by side");
  addLayersOption(time, timed.layers);
  return commandLine.run(std::move(words));
}

}  // namespace
}  // namespace mikami

int main(int argc, char** argv) { mikami::exitAtOnce(mikami::run({argv + 1, argv + argc})); }
