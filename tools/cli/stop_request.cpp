#include "tools/cli/stop_request.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

namespace mikami {
namespace {

/// Atomic, since any thread may get the signal.
std::atomic<bool> wasSignalled = false;  // NOLINT(readability-identifier-naming)

/// A round can take seconds, so the answer comes from here and not from the log.
void noteSignal(int /*signal*/) {
  constexpr std::string_view kNotice =
      "\nStopping after this pass, to write the best result so far. Ctrl-C twice ends at once.\n";
  if (wasSignalled.exchange(true)) return;
  std::ignore = write(STDERR_FILENO, kNotice.data(), kNotice.size());
}

void catchSignal(int signal, unsigned flags) {
  struct sigaction action {};
  action.sa_handler = noteSignal;
  action.sa_flags = static_cast<int>(flags | SA_RESTART);
  sigaction(signal, &action, nullptr);
}

}  // namespace

bool StopRequest::isDue() {
  if (!isListening_) {
    catchSignal(SIGINT, SA_RESETHAND);
    catchSignal(SIGTERM, 0);  // `timeout` sends it twice: to the process and to its group.
    isListening_ = true;
  }
  if (wasSignalled) {
    cause_ = StopCause::kSignal;
  } else if (limitSeconds_ && console_.seconds() >= *limitSeconds_) {
    cause_ = StopCause::kTimeLimit;
  }
  return cause_.has_value();
}

}  // namespace mikami
