#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "router/flow/route_design.hpp"
#include "tools/cli/stopwatch.hpp"

namespace spdlog {
class logger;
}

namespace mikami {

enum class Verbosity : uint8_t { kQuiet, kNormal, kVerbose };

/// The log and the progress line, which share standard error. For one thread at a time.
class Console {
 public:
  explicit Console(Verbosity verbosity);

  void info(std::string_view message);
  void warn(std::string_view message);
  void error(std::string_view message);

  /// Redraws one line on a terminal. Elsewhere it logs a line now and then.
  void showProgress(const Progress& progress);
  void clearProgress();

  /// Since the run began.
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

 private:
  std::shared_ptr<spdlog::logger> logger_;
  Stopwatch stopwatch_;
  Verbosity verbosity_;
  bool redrawsProgress_;
  bool isProgressShown_ = false;
  std::string lastStage_;
  double lastProgressSeconds_ = 0;
};

}  // namespace mikami
