#pragma once

#include "router/backend/backend.hpp"
#include "router/flow/route_design.hpp"
#include "router/profile/search_profile.hpp"

namespace mikami {

/// One whole routing of the input.
struct RoutingRow {
  std::string name;
  double seconds = 0;
  RouteEffort effort;
  double length = 0;  ///< In microns, or in cells.
  int64_t vias = 0;
  std::optional<int64_t> cost;  ///< Only of a plain grid.
  int64_t violations = 0;
};

/// A design or a plain grid, as far as a profile needs to know it.
struct Workload {
  std::string name;
  std::string unit;  ///< Of lengths.
  Histogram netLengths;
  Strategy base;
  /// Fills in all of a row but its name and its time.
  std::function<RoutingRow(const RouteOptions&, Backend&)> route;
};

/// What a GPU adds to a profile.
struct ProfiledGpu {
  Card card;
  Backend* backend = nullptr;
  std::function<std::unique_ptr<Replayer>(const SearchBatch&)> makeReplayer;
};

struct ProfileOptions {
  std::vector<Strategy> strategies;  ///< None stands for a sweep.
  /// Some tens for each team of a GPU, and some seconds of serial Lee on a chip.
  int64_t mostSearches = 40'000;
  int32_t repeats = 3;
  std::optional<ProfiledGpu> gpu;
  std::function<void(const std::string&)> log;
  /// As in `RouteOptions`; each row of the replay is a stage too.
  std::function<void(const std::string&)> onStage;
};

struct Profile {
  std::string input;
  std::string unit;
  std::optional<Card> card;
  int32_t threads = 0;
  int32_t repeats = 0;
  int64_t searches = 0;  ///< Of the routing that was recorded.
  int64_t replayedSearches = 0;
  int64_t replayedCells = 0;
  Histogram netLengths;
  SearchProfile replay;
  std::vector<RoutingRow> routings;
};

/// Records a routing on the CPU, and has each strategy repeat the same sample of its searches. A
/// boundary or an order changes the searches themselves, so each of those gets a routing of its
/// own. Throws `VerifyError` on a wrong answer.
Profile profileOf(const Workload& workload, const ProfileOptions& options);

}  // namespace mikami
