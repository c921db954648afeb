#pragma once

#include <map>
#include <mutex>

#include "router/backend/cpu_backend.hpp"
#include "router/negotiate/replay.hpp"

namespace mikami {

/// Records the searches that the CPU back end makes for one net, and changes none of them.
class ReplayRecorder {
 public:
  /// Of more, the first and the last are kept: how the net began, and where it ended or failed.
  static constexpr size_t kMostSearches = 64;

  explicit ReplayRecorder(NetId net) : net_(net) {}

  /// The recorder must outlive it.
  [[nodiscard]] WindowObserver observer();

  [[nodiscard]] NetReplay replay() const;

 private:
  NetId net_;
  std::mutex mutex_;
  /// By round and strand, which is the same order on any number of threads.
  std::map<std::pair<int32_t, NetId>, SearchReplay> searches_;
  int64_t count_ = 0;
};

}  // namespace mikami
