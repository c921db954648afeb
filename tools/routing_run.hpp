#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/def/text_edits.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/core_loan.hpp"
#include "tools/cli/stop_request.hpp"
#include "tools/run_picture.hpp"

// What `route` and `eco` share.

namespace mikami {

struct RouteArguments {
  DesignArguments design;
  std::optional<std::string> layers;  ///< `LOW:HIGH`.
  BackendMode backend = BackendMode::kAuto;
  bool verify = false;
  std::optional<double> timeLimit;  ///< In seconds.
  std::optional<std::string> replayedNet;
  std::vector<std::string> strategy;  ///< Settings, of which the later ones prevail.
};

void addRouteOptions(Command& command, RouteArguments& route, const std::string& defHelp);

// The steps that a plain grid's run has too.
BackendChooser chooserFor(BackendMode mode, Console& console);
/// They refer to the last three.
RouteOptions routeOptionsOf(const RouteArguments& arguments, const Strategy& base,
                            StopRequest& stop, RunPicture& picture, Console& console);
void reportEffort(const RouteEffort& effort, const Backend& backend, const StopRequest& stop,
                  RunReport& report, Console& console);

/// A run that makes wires, from reading the design to writing it.
class RoutingRun {
 public:
  /// Reads the design.
  RoutingRun(const RouteArguments& arguments, Console& console);

  [[nodiscard]] const LoadedDesign& loaded() const { return loaded_; }
  [[nodiscard]] RunReport& report() { return report_; }
  [[nodiscard]] BackendChooser& chooser() { return chooser_; }
  /// They refer to this run.
  [[nodiscard]] RouteOptions options();

  /// While the GPU starts, OpenMP does without one core. To be called again between stages.
  void leaveCoreToGpu() { loan_.keepWhile(chooser_.isGpuStarting()); }

  /// Assesses `design` with the result's routing, writes the edited DEF and the reports, and exits.
  [[noreturn]] void finish(const Design& design, RouteResult result,
                           const std::function<std::vector<TextEdit>(const Routing&)>& editsOf);

 private:
  void assess(const Design& design, const Routing& routing);
  void writeDef(std::vector<TextEdit> edits);
  void draw(const Design& design, const Routing& routing);

  const RouteArguments& arguments_;
  Console& console_;
  BackendChooser chooser_;
  CoreLoan loan_;
  RunReport report_;
  LoadedDesign loaded_;
  StopRequest stop_;
  RunPicture picture_;
};

}  // namespace mikami
