#pragma once

#include "router/search/serial_search.hpp"
#include "router/search/step_tables.hpp"

namespace mikami {

/// The CPU back end's search. It leaves the same answer, and the same costs on every cheapest
/// path, as the line probes. One object serves many searches, and keeps its memory between them.
class AStar {
 public:
  struct Start {
    int index;
    Cost cost;
  };

  void run(Window& window);

  /// In all searches so far.
  [[nodiscard]] int64_t cellsVisited() const { return chipQueue_.pushed() + plainQueue_.pushed(); }

 private:
  /// Lists the starts, and bounds the layers. Returns the least cost of joining the target.
  Cost findEnds(Window& window);

  std::vector<Start> starts_;
  BucketQueue<RailCell> chipQueue_;
  RailTable rails_;
  PenaltyTable penalties_;
  BucketQueue<Waiting> plainQueue_;
  std::vector<Cost> onLines_;  ///< On a plain grid: by cell, then by heading.
};

}  // namespace mikami
