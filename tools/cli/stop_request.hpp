#pragma once

#include <optional>

#include "io/report/run_report.hpp"
#include "tools/cli/console.hpp"

namespace mikami {

/// Tells the router when the user wants its result now: at a time limit, on Ctrl-C or on SIGTERM.
class StopRequest {
 public:
  /// The limit counts from the start of the run.
  StopRequest(std::optional<double> limitSeconds, const Console& console)
      : limitSeconds_(limitSeconds), console_(console) {}

  /// Signals are caught from the first call on. Until then there are no routes to save, and they
  /// end the process and leave an existing output as it is. So does a second Ctrl-C.
  bool isDue();

  /// Set once `isDue` has been true.
  [[nodiscard]] std::optional<StopCause> cause() const { return cause_; }

 private:
  std::optional<double> limitSeconds_;
  const Console& console_;
  bool isListening_ = false;
  std::optional<StopCause> cause_;
};

}  // namespace mikami
