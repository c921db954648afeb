#include "router/check/metal/touching_pairs.hpp"

#include <bit>
#include <limits>

#include "router/parallel/simd.hpp"

namespace mikami {
namespace {

/// Up to this many boxes are tried one by one, and up to that many side by side in SIMD lanes.
/// Beyond, an index is faster.
constexpr int kMostOneByOne = 4;
constexpr int kMostInLanes = 1024;
/// The widest registers hold so many coordinates.
constexpr int kLanes = 16;
/// A lane notes its answers to so many boxes, in the bits of a word.
constexpr int kAnswers = 32;
/// Asking the index for so many takes about a tenth of a millisecond.
constexpr size_t kBoxesPerRange = 1024;

/// The compiler splits it into as many registers as it takes. GCC leaves a plain loop scalar here.
using LaneWords [[gnu::vector_size(kLanes * sizeof(Coord))]] = int32_t;

/// A box in each lane.
struct Lanes {
  LaneWords xlo{};
  LaneWords ylo{};
  LaneWords xhi{};
  LaneWords yhi{};

  /// For each lane, sets a bit for each of the others that touches its box.
  [[gnu::always_inline]] void findTouching(std::span<const Box> others, LaneWords& found) const {
    uint32_t bit = 1;
    for (const Box box : others) {
      const LaneWords overlaps =
          (box.xhi - xlo) | (xhi - box.xlo) | (box.yhi - ylo) | (yhi - box.ylo);
      found |= ~(overlaps >> std::numeric_limits<Coord>::digits) & static_cast<int32_t>(bit);
      bit <<= 1U;
    }
  }
};

MIKAMI_FOR_EACH_SIMD void tryInLanes(std::span<const Box> boxes,
                                     std::vector<TouchingPairs::Pair>& pairs) {
  const auto count = static_cast<int32_t>(boxes.size());
  Lanes lanes;
  for (int32_t first = 0; first < count; first += kLanes) {
    const int32_t stop = std::min(first + kLanes, count);
    for (int32_t j = first; j < stop; ++j) {
      lanes.xlo[j - first] = boxes[j].xlo;
      lanes.ylo[j - first] = boxes[j].ylo;
      lanes.xhi[j - first] = boxes[j].xhi;
      lanes.yhi[j - first] = boxes[j].yhi;
    }
    for (int32_t base = 0; base < stop; base += kAnswers) {
      LaneWords found{};
      lanes.findTouching(boxes.subspan(base, std::min(kAnswers, stop - base)), found);
      for (int32_t j = first; j < stop; ++j) {
        const uint32_t earlier = j - base >= kAnswers ? ~0U : (1U << (j - base)) - 1;
        for (uint32_t rest = found[j - first] & earlier; rest != 0; rest &= rest - 1)
          pairs.emplace_back(base + std::countr_zero(rest), j);
      }
    }
  }
}

}  // namespace

void TouchingPairs::find() {
  pairs_.clear();
  const auto count = static_cast<int32_t>(boxes_.size());
  if (count > kMostInLanes) {
    askIndex();
  } else if (count > kMostOneByOne) {
    tryInLanes(boxes_, pairs_);
  } else {
    for (int32_t i = 0; i < count; ++i) {
      for (int32_t j = i + 1; j < count; ++j) {
        if (touches(boxes_[i], boxes_[j])) pairs_.emplace_back(i, j);
      }
    }
  }
}

void TouchingPairs::askIndex() {
  index_.build(boxes_, std::identity{});
  std::vector<std::vector<Pair>> ofRanges(boxes_.size() / kBoxesPerRange + 1);
  shareOutRanges(boxes_.size(), kBoxesPerRange, [&](size_t first, size_t stop) {
    std::vector<Pair> found;
    for (auto i = static_cast<int32_t>(first); i < static_cast<int32_t>(stop); ++i) {
      index_.forEachTouching(boxes_[i], [&](int32_t j) {
        if (i < j) found.emplace_back(i, j);
      });
    }
    ofRanges[first / kBoxesPerRange] = std::move(found);
  });
  for (const std::vector<Pair>& found : ofRanges)
    pairs_.insert(pairs_.end(), found.begin(), found.end());
}

}  // namespace mikami
