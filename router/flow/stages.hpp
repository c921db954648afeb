#pragma once

#include <chrono>

#include "router/flow/route_design.hpp"
#include "router/negotiate/negotiator.hpp"

// What every kind of run reports as it goes.

namespace mikami {

/// Adds up the time of each stage, and tells `RouteOptions::onStage` of them.
class StageClock {
 public:
  StageClock(std::vector<StageTime>& stages, const RouteOptions& options)
      : stages_(stages), options_(options) {}

  /// Ends the stage that is running, and begins this one.
  void enter(std::string_view name);
  void stop() { enter({}); }

 private:
  std::vector<StageTime>& stages_;
  const RouteOptions& options_;
  std::string running_;
  std::chrono::steady_clock::time_point since_;
};

/// Passes each round on to `onProgress`, and asks `shouldStop`.
Negotiator::Observer observerFor(const RouteOptions& options);

void countEffort(const Engine& engine, const Negotiator& negotiator, RouteEffort& effort);

}  // namespace mikami
