#include "router/check/checker.hpp"
#include "router/model/cut_arrays.hpp"
#include "tools/commands.hpp"
#include "tools/grid_run.hpp"

namespace mikami {
namespace {

struct CheckArguments : DesignArguments {
  GridPaths grid;
  std::filesystem::path gridRoutes;
};

void runCheck(const CheckArguments& arguments, Console& console) {
  if (isGridRun(arguments.inputs, arguments.grid))
    checkGridFiles(arguments.grid, arguments.gridRoutes, arguments, console);
  RunReport report;
  const LoadedDesign loaded = beginRun(arguments, report, console);
  const Design& design = loaded.design;

  const Stopwatch checking;
  const RawVector<Shape> shapes = flattenWithCutArrays(design);
  const Checker checker(design, shapes);
  report.verdict = checker.check({});
  report.stages.push_back({"check", checking.seconds()});
  report.wiring = measureWiring(design, {});
  report.terms = measureContestTerms(design, {});
  report.checksum = checksumOf(loaded.source.text);
  finishRun(design, arguments.outputs, report, console);
}

}  // namespace

void addCheckCommand(CommandLine& commandLine) {
  Command& command =
      commandLine.add("check", "Find opens, shorts and rule violations in a routed design");
  CheckArguments& check = command.runs(runCheck);
  addDesignOptions(command, check, "The routed design");
  Option grid = addGridOptions(command, check.grid);
  grid.needs(command.path("--route", check.gridRoutes, "Its paths").needs(grid));
  command.verbosityFlags();
}

}  // namespace mikami
