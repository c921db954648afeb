#pragma once

#include <cstdio>
#include <cstdlib>

namespace mikami {

enum class ExitCode : int {
  kClean = 0,
  kViolations = 1,  ///< The best result is written all the same.
  kBadInput = 2,
  kMachineFailed = 3,
};

/// Ends the process without running destructors. The system takes back a design's memory and the
/// GPU far sooner than freeing them piece by piece would.
[[noreturn]] inline void exitAtOnce(ExitCode code) {
  std::fflush(nullptr);
  std::quick_exit(static_cast<int>(code));
}

}  // namespace mikami
