#include "tools/cli/design_run.hpp"

#include <fmt/format.h>
#include <omp.h>

#include "io/report/drc_report.hpp"
#include "io/report/json_report.hpp"
#include "io/report/summary.hpp"
#include "io/text/files.hpp"
#include "io/view/marker_database.hpp"
#include "io/view/picture_file.hpp"
#include "tools/cli/added_rules.hpp"
#include "tools/cli/exit_code.hpp"

namespace mikami {

LoadedDesign beginRun(const DesignArguments& arguments, RunReport& report, Console& console,
                      const std::function<void()>& beforeReading) {
  validateOutputPaths(arguments.outputs, arguments.inputs);
  if (arguments.threads > 0) omp_set_num_threads(arguments.threads);
  report.threads = omp_get_max_threads();

  if (beforeReading) beforeReading();
  const Stopwatch reading;
  LoadedDesign loaded = readDesign(arguments.inputs);
  report.stages.push_back({"read", reading.seconds()});
  for (const std::string& warning : loaded.warnings) console.warn(warning);
  Design& design = loaded.design;
  for (const std::string& text : arguments.blockages) {
    design.blockages.push_back(parseBlockage(design.tech, text));
  }
  if (arguments.impliesMinArea) implyMinArea(design.tech);
  console.info(fmt::format("read {}: {} instances, {} IO pins, {} nets", design.name,
                           design.instances.size(), design.ioPins.size(), design.nets.size()));
  return loaded;
}

void writeDrcReport(const Design& design, const Verdict& verdict, const OutputPaths& outputs) {
  if (outputs.drcReport.empty()) return;
  const bool isForKLayout = view::formatExtension(outputs.drcReport) == ".lyrdb";
  const auto textOf = isForKLayout ? view::markerDatabaseText : drcReportText;
  writeFileAtomically(outputs.drcReport, textOf(design, verdict.violations));
}

void finishRun(const Design& design, const OutputPaths& outputs, RunReport& report,
               Console& console) {
  writeDrcReport(design, report.verdict, outputs);
  report.seconds = console.seconds();
  if (!outputs.jsonReport.empty()) {
    writeFileAtomically(outputs.jsonReport, jsonReportText(design, report));
  }
  console.clearProgress();
  fmt::print(takesStandardOutput(outputs) ? stderr : stdout, "{}", summaryText(design, report));
  exitAtOnce(report.verdict.isClean() ? ExitCode::kClean : ExitCode::kViolations);
}

}  // namespace mikami
