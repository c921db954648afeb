#include "router/negotiate/replay_recorder.hpp"

#include "router/negotiate/probe_tracer.hpp"

namespace mikami {

WindowObserver ReplayRecorder::observer() {
  return [this](const State& state, const Task& task, const Window& window) {
    if (state.net(task.net).owner != net_) return;
    SearchReplay search = traceProbes(state, task, window);
    const Phase phase = state.round.phase;
    search.stage = phase == Phase::kGrow     ? "connect"
                   : phase == Phase::kRepair ? "repair"
                                             : "polish";
    search.pass = state.round.number;

    const std::scoped_lock lock(mutex_);
    ++count_;
    searches_.emplace(std::pair(search.pass, task.net), std::move(search));
    if (searches_.size() > kMostSearches) {
      searches_.erase(std::next(searches_.begin(), kMostSearches / 2));
    }
  };
}

NetReplay ReplayRecorder::replay() const {
  NetReplay replay{net_, count_, {}};
  for (const auto& entry : searches_) replay.searches.push_back(entry.second);
  return replay;
}

}  // namespace mikami
