#pragma once

#include <span>
#include <vector>

#include "router/negotiate/problem.hpp"

namespace mikami {

/// A round's searches, as the back end left them.
struct SearchRecord {
  std::vector<Task> tasks;
  std::vector<NetState> nets;
  std::vector<Gate> gates;
  std::vector<Cell> cells;       ///< Each task's window, as its search saw it.
  std::vector<int64_t> offsets;  ///< By task, into `cells`.
};

/// Repeats the searches with the serial routers, and returns their number. Throws
/// `VerifyError` if any differs in cost, bends or reachability.
int64_t verifySearches(const Problem& problem, const Round& round, SearchRecord& record);

}  // namespace mikami
