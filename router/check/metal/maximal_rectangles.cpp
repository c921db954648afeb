#include "router/check/metal/maximal_rectangles.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace mikami {
namespace {

Box transposed(const Box& b) { return {b.ylo, b.xlo, b.yhi, b.xhi}; }

}  // namespace

void MaximalRectangles::find(std::span<const Box> boxes) {
  Box extent = emptyBox();
  for (const Box& box : boxes) extent = hull(extent, box);
  rectangles_.clear();
  // Most polygons are a wire with pads that are no wider.
  const auto spansX = [&](const Box& box) { return box.dx() == extent.dx(); };
  const auto spansY = [&](const Box& box) { return box.dy() == extent.dy(); };
  if (std::ranges::all_of(boxes, spansX) || std::ranges::all_of(boxes, spansY) ||
      std::ranges::find(boxes, extent) != boxes.end()) {
    rectangles_.push_back(extent);
    area_ = extent.area();
    pieces_ = 1;
    return;
  }
  const bool isTall = extent.dy() > extent.dx();
  waiting_.assign(boxes.begin(), boxes.end());
  if (isTall) std::ranges::transform(waiting_, waiting_.begin(), transposed);
  std::ranges::sort(waiting_, std::greater{}, &Box::xlo);
  sweep();
  if (isTall) std::ranges::transform(rectangles_, rectangles_.begin(), transposed);
}

void MaximalRectangles::sweep() {
  area_ = 0;
  pieces_ = 0;
  cover_.clear();
  Coord x = waiting_.back().xlo;
  while (true) {
    findCover(x);
    advanceStrips(x);
    if (waiting_.empty() && active_.empty()) return;
    Coord next = waiting_.empty() ? std::numeric_limits<Coord>::max() : waiting_.back().xlo;
    for (const Box& box : active_) next = std::min(next, box.xhi);
    for (const Strip& span : cover_) area_ += int64_t{next - x} * (span.high - span.low);
    x = next;
  }
}

void MaximalRectangles::findCover(Coord x) {
  std::erase_if(active_, [x](const Box& box) { return box.xhi == x; });
  for (; !waiting_.empty() && waiting_.back().xlo == x; waiting_.pop_back()) {
    const Box& box = waiting_.back();
    active_.insert(std::ranges::upper_bound(active_, box.ylo, {}, &Box::ylo), box);
  }
  cover_.swap(lastCover_);
  cover_.clear();
  for (const Box& box : active_) {
    if (cover_.empty() || cover_.back().high < box.ylo) cover_.push_back({box.ylo, box.yhi, x});
    cover_.back().high = std::max(cover_.back().high, box.yhi);
  }
  // Each span is one more piece, and each contact with a span before it joins two or shuts a hole.
  pieces_ += static_cast<int32_t>(cover_.size());
  for (auto a = cover_.begin(), b = lastCover_.begin();
       a != cover_.end() && b != lastCover_.end();) {
    if (a->low <= b->high && b->low <= a->high) --pieces_;
    ++(a->high < b->high ? a : b);
  }
}

void MaximalRectangles::advanceStrips(Coord x) {
  nextStrips_ = cover_;
  for (const Strip& strip : strips_) {
    bool goesOnWhole = false;
    auto span = std::ranges::upper_bound(cover_, strip.low, {}, &Strip::high);
    for (; span != cover_.end() && span->low < strip.high; ++span) {
      const Strip rest{std::max(strip.low, span->low), std::min(strip.high, span->high),
                       strip.start};
      goesOnWhole = rest.low == strip.low && rest.high == strip.high;
      nextStrips_.push_back(rest);
    }
    if (!goesOnWhole) rectangles_.push_back({strip.start, strip.low, x, strip.high});
  }
  // Of the strips with the same sides, only the one that began first is maximal.
  std::ranges::sort(nextStrips_, {},
                    [](const Strip& s) { return std::tie(s.low, s.high, s.start); });
  strips_.clear();
  for (const Strip& strip : nextStrips_) {
    if (strips_.empty() || strips_.back().low != strip.low || strips_.back().high != strip.high) {
      strips_.push_back(strip);
    }
  }
}

}  // namespace mikami
