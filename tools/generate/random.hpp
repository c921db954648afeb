#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace mikami::generate {

/// Draws the same numbers everywhere. The standard fixes an engine's output, but leaves its
/// distributions and `std::shuffle` to each library, so those are written here.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  /// From `low` to `high`, both included. With 64 bits to draw from, the bias is negligible.
  int32_t between(int32_t low, int32_t high) {
    return low + static_cast<int32_t>(engine_() % static_cast<uint64_t>(high - low + 1));
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (auto last = static_cast<int32_t>(items.size()) - 1; last > 0; --last) {
      std::swap(items[last], items[between(0, last)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace mikami::generate
