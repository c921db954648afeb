#include "router/check/checker.hpp"
#include "router/model/cut_arrays.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/commands.hpp"

namespace mikami {
namespace {

void runCheck(const DesignArguments& arguments, Console& console) {
  RunReport report;
  const LoadedDesign loaded = beginRun(arguments, report, console);
  const Design& design = loaded.design;

  const Stopwatch checking;
  const std::vector<Shape> shapes = flattenWithCutArrays(design);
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
  addDesignOptions(command, command.runs(runCheck), "The routed design");
  command.verbosityFlags();
}

}  // namespace mikami
