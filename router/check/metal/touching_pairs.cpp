#include "router/check/metal/touching_pairs.hpp"

#include <bit>
#include <limits>
#include <numeric>
#include <optional>

#include "router/parallel/simd.hpp"

namespace mikami {
namespace {

/// Up to this many boxes are tried one by one, and up to that many side by side in SIMD lanes.
/// Beyond, halving them first is faster.
constexpr int kMostOneByOne = 4;
constexpr int kMostInLanes = 192;
/// Halving does not pay if more than one box in this many would be in both halves.
constexpr size_t kAcrossOneIn = 2;
/// The widest registers hold so many coordinates.
constexpr int kLanes = 16;
/// A lane notes its answers to so many boxes, in the bits of a word.
constexpr int kAnswers = 32;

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

/// Halves a set of boxes. Those across it belong to both halves.
struct Cut {
  bool isOfX = false;
  Coord at = 0;

  [[nodiscard]] bool hasBelow(const Box& box) const { return (isOfX ? box.xlo : box.ylo) < at; }
  [[nodiscard]] bool hasAbove(const Box& box) const { return (isOfX ? box.xhi : box.yhi) >= at; }
};

/// Through the middle of where the boxes start, from `from` on. None if too many lie across it.
std::optional<Cut> cutThrough(std::span<const Box> boxes, Point from) {
  Box starts = emptyBox();
  for (const Box& box : boxes)
    starts = hull(starts, boxOf(Point{std::max(box.xlo, from.x), std::max(box.ylo, from.y)}));
  const bool isWide = starts.dx() > starts.dy();
  for (const bool isOfX : {isWide, !isWide}) {
    const Coord length = isOfX ? starts.dx() : starts.dy();
    const Cut cut{isOfX, (isOfX ? starts.xhi : starts.yhi) - length / 2};
    size_t across = 0;
    for (const Box& box : boxes)
      across += static_cast<size_t>(cut.hasBelow(box)) & static_cast<size_t>(cut.hasAbove(box));
    if (length > 0 && across * kAcrossOneIn <= boxes.size()) return cut;
  }
  return std::nullopt;
}

}  // namespace

void TouchingPairs::find() {
  pairs_.clear();
  const auto count = static_cast<int32_t>(boxes_.size());
  if (count > kMostInLanes) {
    items_.resize(count);
    std::iota(items_.begin(), items_.end(), 0);
    findInPart(0, {INT32_MIN, INT32_MIN});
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

void TouchingPairs::findInPart(size_t first, Point from) {
  const size_t stop = boxes_.size();
  const std::span part(boxes_.begin() + first, boxes_.end());
  const std::optional<Cut> cut =
      std::ssize(part) > kMostInLanes ? cutThrough(part, from) : std::nullopt;
  if (!cut) {
    size_t kept = pairs_.size();
    tryInLanes(part, pairs_);
    for (const Pair& pair : std::span(pairs_).subspan(kept)) {
      const auto [a, b] = pair;
      const Box common = overlap(part[a], part[b]);
      pairs_[kept] = {items_[first + a], items_[first + b]};
      kept += common.xlo >= from.x && common.ylo >= from.y ? 1 : 0;
    }
    pairs_.resize(kept);
    return;
  }
  for (const bool isHigh : {false, true}) {
    boxes_.resize(2 * stop - first);
    items_.resize(boxes_.size());
    size_t next = stop;
    for (size_t i = first; i < stop; ++i) {
      boxes_[next] = boxes_[i];
      items_[next] = items_[i];
      next += (isHigh ? cut->hasAbove(boxes_[i]) : cut->hasBelow(boxes_[i])) ? 1 : 0;
    }
    boxes_.resize(next);
    if (isHigh) (cut->isOfX ? from.x : from.y) = cut->at;
    findInPart(stop, from);
  }
}

}  // namespace mikami
