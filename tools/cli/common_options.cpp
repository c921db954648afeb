#include "tools/cli/common_options.hpp"

namespace mikami {
namespace {

/// Above any machine's cores, and below the count at which OpenMP fails to start its threads.
constexpr int32_t kMaxThreads = 1024;

/// A year: longer than any run, and a bound that reads well in a message.
constexpr double kMaxSeconds = 365 * 24 * 3600;

}  // namespace

void addInputOptions(Command& command, DesignPaths& inputs, const std::string& defHelp) {
  command.paths("--lef", inputs.lefs, "Technology and cells; repeat, technology first").required();
  command.path("--def", inputs.def, defHelp).required();
  command.path("--guide", inputs.guide, "Route guides in the ISPD format");
}

void addDesignOptions(Command& command, DesignArguments& design, const std::string& defHelp) {
  addInputOptions(command, design.inputs, defHelp);
  command
      .text(
          "--block", [&design](const std::string& text) { design.blockages.push_back(text); },
          "Keep wires out of a rectangle, in microns, as a blockage in the DEF would; repeat")
      .valueName("LAYER:X1,Y1,X2,Y2")
      .repeated();
  command.flag("--imply-min-area", design.impliesMinArea,
               "On layers without an AREA rule, require the area of a wire one pitch long");
  command.path("--report", design.outputs.jsonReport, "Write the summary as JSON");
  command.path(
      "--drc-report", design.outputs.drcReport,
      "Write every violation, in OpenROAD's form; as KLayout markers if the name ends in .lyrdb");
  addThreadsOption(command, design.threads);
}

void addStrategyOption(Command& command, std::vector<std::string>& settings,
                       const std::string& help) {
  const auto take = [&settings](const std::string& text) {
    withSettings({}, text);
    settings.push_back(text);
  };
  command.text("--strategy", take, help + "\n" + strategyChoices())
      .valueName("KEY=VALUE,...")
      .repeated();
}

void addThreadsOption(Command& command, int32_t& threads) {
  command.number<int32_t>("--threads", threads, {1, kMaxThreads},
                          "CPU threads (default: one for each usable core)");
}

void addBackendOption(Command& command, BackendMode& backend) {
  command.choice<BackendMode>(
      "--backend", backend,
      {{"auto", BackendMode::kAuto}, {"cuda", BackendMode::kCuda}, {"cpu", BackendMode::kCpu}},
      "Where to search; the result is the same (default: auto, the GPU if there is one and the "
      "design repays its start-up)");
}

void addLayersOption(Command& command, std::optional<std::string>& layers) {
  command
      .text(
          "--layers", [&layers](const std::string& range) { layers = range; },
          "The layers that may carry wires, by name or from 1 up (default: all, less the lowest if "
          "there are "
          "more than three)")
      .valueName("LOW:HIGH");
}

void addTimeLimitOption(Command& command, std::optional<double>& seconds) {
  command
      .number<double>("--time-limit", seconds, {0, kMaxSeconds},
                      "Stop routing then, as Ctrl-C does, and write the best result so far")
      .valueName("SECONDS");
}

}  // namespace mikami
