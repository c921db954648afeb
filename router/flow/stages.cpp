#include "router/flow/stages.hpp"

#include <algorithm>

namespace mikami {

void StageClock::enter(std::string_view name) {
  const auto now = std::chrono::steady_clock::now();
  if (!running_.empty()) {
    auto stage = std::ranges::find(stages_, running_, &StageTime::name);
    if (stage == stages_.end()) stage = stages_.insert(stage, {running_, 0});
    stage->seconds += std::chrono::duration<double>(now - since_).count();
  }
  running_ = name;
  since_ = now;
  if (options_.onStage) options_.onStage(running_);
}

Negotiator::Observer observerFor(const RouteOptions& options) {
  return [&options](Phase phase, int32_t round, const RoundResult& result) {
    Progress progress{"repair", round, result.conflicts};
    if (phase != Phase::kRepair) {
      progress = {phase == Phase::kGrow ? "connect" : "polish", round, result.waitingNets};
    }
    if (options.onProgress) options.onProgress(progress);
    return !options.shouldStop || !options.shouldStop();
  };
}

}  // namespace mikami
