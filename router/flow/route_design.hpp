#pragma once

#include <functional>
#include <string>
#include <vector>

#include "router/check/checker.hpp"
#include "router/model/design.hpp"
#include "router/search/strategy.hpp"

namespace mikami {

class Backend;

struct Progress {
  std::string_view stage;
  int32_t pass = 0;
  int64_t violations = 0;  ///< Conflicts left, or connections still to make in the first stage.
};

struct RouteOptions {
  /// The layers that may carry wires. By default: all, less the lowest if there are over three.
  LayerId lowest = LayerId::kNone;
  LayerId highest = LayerId::kNone;
  /// Repeats every search with a serial router, and throws `VerifyError` on a difference.
  bool verify = false;
  Strategy strategy;
  std::function<void(const Progress&)> onProgress;
  /// Hears the name of each stage as it begins, and an empty one after the last.
  std::function<void(const std::string&)> onStage;
  /// Asked between rounds. Once it is true, the best routes so far are checked and returned.
  std::function<bool()> shouldStop;
};

struct StageTime {
  std::string name;
  double seconds = 0;
};

struct RouteEffort {
  std::vector<StageTime> stages;
  bool wasStopped = false;  ///< By `shouldStop`, with work left.
  int32_t passes = 0;
  int64_t searches = 0;
  int64_t verifiedSearches = 0;
  int64_t regrownWindows = 0;
};

struct RouteResult : RouteEffort {
  Routing routing;
  Verdict verdict;  ///< Of the exact checker, on `routing`.
};

/// Connects every net. Host stages use all OpenMP threads. `backend` is called once, when the
/// host stages are done, so that a GPU can start up beside them.
RouteResult routeDesign(const Design& design, const RouteOptions& options,
                        const std::function<Backend&()>& backend);

}  // namespace mikami
