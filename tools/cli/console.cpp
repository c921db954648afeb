#include "tools/cli/console.hpp"

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <cstdio>

namespace mikami {
namespace {

/// Often enough to look alive, and too seldom to cost time.
constexpr double kSecondsBetweenRedraws = 0.1;
/// Keeps the log file of a long run short.
constexpr double kSecondsBetweenLogLines = 5;
constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

Console::Console(Verbosity verbosity)
    : logger_(std::make_shared<spdlog::logger>(
          "mikami", std::make_shared<spdlog::sinks::stderr_color_sink_st>())),
      verbosity_(verbosity),
      redrawsProgress_(verbosity == Verbosity::kNormal && isatty(STDERR_FILENO) != 0) {
  logger_->set_pattern("[%T.%e] %^%l%$: %v");
  logger_->set_level(verbosity == Verbosity::kQuiet ? spdlog::level::warn : spdlog::level::info);
}

void Console::info(std::string_view message) {
  clearProgress();
  logger_->info(message);
}

void Console::warn(std::string_view message) {
  clearProgress();
  logger_->warn(message);
}

void Console::error(std::string_view message) {
  clearProgress();
  logger_->error(message);
}

void Console::showProgress(const Progress& progress) {
  const double now = seconds();
  const double pause = redrawsProgress_ ? kSecondsBetweenRedraws : kSecondsBetweenLogLines;
  const bool isDue = verbosity_ == Verbosity::kVerbose || progress.stage != lastStage_ ||
                     now - lastProgressSeconds_ >= pause;
  if (!isDue) return;
  lastStage_ = progress.stage;
  lastProgressSeconds_ = now;

  const std::string line = fmt::format("{}: pass {}, {} left, {:.1f} s", progress.stage,
                                       progress.pass, progress.violations, now);
  if (redrawsProgress_) {
    std::fputs((kEraseLine + line).c_str(), stderr);
    isProgressShown_ = true;
  } else {
    info(line);
  }
}

void Console::clearProgress() {
  if (isProgressShown_) std::fputs(kEraseLine, stderr);
  isProgressShown_ = false;
}

}  // namespace mikami
