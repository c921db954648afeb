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

template <class Schedule>
void countEffort(const Engine& engine, const Schedule& negotiator, RouteEffort& effort) {
  effort.wasStopped = negotiator.isStopped();
  effort.passes = negotiator.rounds();
  effort.searches = engine.searches();
  effort.verifiedSearches = engine.verifiedSearches();
  effort.regrownWindows = engine.regrownWindows();
}

}  // namespace mikami
