#pragma once

#include "router/search/serial_search.hpp"

namespace mikami {

/// The reference: Lee's serial wave expansion with costs, with no lower bounds and no lines. It
/// leaves the window as it is. One object serves many searches, and keeps its memory between them.
class Lee {
 public:
  /// The cheapest arrival.
  Arrival search(const Window& window);

  /// True if a path exists over what is open to the classic search.
  bool findsOpenPath(const Window& window);

  /// In all calls of `search` so far.
  [[nodiscard]] int64_t cellsVisited() const { return wave_.pushed(); }

 private:
  BucketQueue<Waiting> wave_;
  std::vector<Cost> reached_;  ///< By cell, and on a plain grid then by stance.
  std::vector<Place> flood_;
};

}  // namespace mikami
