#pragma once

#include <functional>

#include "io/design_files.hpp"
#include "io/report/run_report.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output_paths.hpp"

// The beginning and the end of every subcommand that works on a design.

namespace mikami {

struct DesignArguments {
  DesignPaths inputs;
  OutputPaths outputs;
  std::vector<std::string> blockages;  ///< Each as `--block` gives it.
  bool impliesMinArea = false;
  int32_t threads = 0;  ///< 0 leaves it to OpenMP, which takes the cores that the process may use.
};

/// Validates the output paths, sets the thread count and reads the design.
LoadedDesign beginRun(const DesignArguments& arguments, RunReport& report, Console& console,
                      const std::function<void()>& beforeReading = {});

/// If one is wanted: as KLayout markers if its name ends in `.lyrdb`, and otherwise as text.
void writeDrcReport(const Design& design, const Verdict& verdict, const OutputPaths& outputs);

/// Writes the reports, prints the summary and exits with the verdict's code.
[[noreturn]] void finishRun(const Design& design, const OutputPaths& outputs, RunReport& report,
                            Console& console);

}  // namespace mikami
