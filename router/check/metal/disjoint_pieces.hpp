#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace mikami {

/// Groups items that are joined pair by pair. It keeps its memory from one use to the next.
class DisjointPieces {
 public:
  void reset(size_t count) {
    rank_.assign(count, 0);
    parent_.resize(count);
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  void join(int32_t a, int32_t b) { sets().union_set(a, b); }
  bool areJoined(int32_t a, int32_t b) { return sets().find_set(a) == sets().find_set(b); }

  /// The piece of each item: 0, 1, ... in order of first appearance.
  std::span<const int32_t> numbered() {
    piece_.assign(parent_.size(), -1);
    int32_t pieces = 0;
    for (size_t item = 0; item < piece_.size(); ++item) {
      int32_t& ofRoot = piece_[sets().find_set(static_cast<int32_t>(item))];
      if (ofRoot < 0) ofRoot = pieces++;
      piece_[item] = ofRoot;
    }
    return piece_;
  }

 private:
  boost::disjoint_sets<int32_t*, int32_t*> sets() { return {rank_.data(), parent_.data()}; }

  std::vector<int32_t> rank_;
  std::vector<int32_t> parent_;
  std::vector<int32_t> piece_;
};

}  // namespace mikami
