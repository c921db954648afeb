#pragma once

#include <vector>

#include "router/search/window.hpp"

namespace mikami {

/// The CPU back end's search. It leaves the same answer, and the same costs on every cheapest
/// path, as the line probes. One object serves many searches, and keeps its memory between them.
class AStar {
 public:
  void run(Window& window);

 private:
  struct Entry {
    Place place;
    Cost cost;
    int32_t next;  ///< In the same bucket; 0 ends the list.
  };

  void seed(Window& window);
  void reach(Window& window, Place place, Cost cost);
  template <Move Direction>
  void follow(Window& window, const Entry& from, int index);

  std::vector<Entry> entries_;
  std::vector<int32_t> buckets_;  ///< By cost so far plus least cost left.
  size_t stopBucket_ = 0;
};

}  // namespace mikami
