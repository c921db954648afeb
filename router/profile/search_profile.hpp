#pragma once

#include <functional>
#include <optional>
#include <span>

#include "router/profile/replayer.hpp"

namespace mikami {

/// How one router or strategy did on a batch.
struct SearchRow {
  SearchKind search = SearchKind::kCheapest;
  std::string name;
  bool isOnGpu = false;
  std::vector<double> seconds;  ///< Of each timed pass, rising; empty if it was only counted.
  SearchCounts counts;
};

struct SearchProfile {
  std::vector<SearchRow> rows;  ///< By kind of search; the first of each is its serial router.
  Histogram windowCells;
  Histogram lineLengths;
  Histogram levelsNeeded;  ///< By the classic search, on both sides together.
};

struct SearchProfileOptions {
  std::vector<Strategy> strategies;
  Strategy base;  ///< Rows are named by how they differ from it.
  int32_t repeats = 0;
  Replayer* gpu = nullptr;  ///< Without one, strategies are counted on the host and not timed.
  std::function<void(const std::string&)> onRow;  ///< Hears the name of each as it begins.
};

/// Runs the serial routers, the CPU back end and each strategy on a batch. Throws `VerifyError` if
/// any pass of any of them finds another cost, bend count or path.
SearchProfile profileSearches(const SearchBatch& batch, const SearchProfileOptions& options);

/// Both searches, each with one setting changed at a time, and the classic one as it was first
/// published for CUDA.
std::vector<Strategy> searchSweep(const Strategy& base);

}  // namespace mikami
