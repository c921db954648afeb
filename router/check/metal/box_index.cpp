#include "router/check/metal/box_index.hpp"

#include <bit>
#include <mutex>

#include "router/parallel/atomics.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// Cells are this many times the mean box, rounded up to a power of two. Smaller cells make each
/// box lie in many; larger ones make each query try many boxes.
constexpr uint64_t kCellPerMeanBox = 4;

/// No cell need be longer than the largest die.
constexpr int kMaxCellBits = 30;

/// A thread takes some tens of microseconds of work at a time.
constexpr size_t kCellsPerRange = 16384;

int bitsOf(uint64_t value) { return static_cast<int>(std::bit_width(value)); }

}  // namespace

void BoxIndex::chooseAxes() {
  uint64_t sumX = 0;
  uint64_t sumY = 0;
  std::mutex totals;
  shareOutRanges(boxes_.size(), kBoxesPerRange, [&](size_t first, size_t stop) {
    Box part = emptyBox();
    uint64_t inX = 0;
    uint64_t inY = 0;
    for (const Box& box : std::span(boxes_).subspan(first, stop - first)) {
      part = hull(part, box);
      inX += box.dx();
      inY += box.dy();
    }
    const std::scoped_lock lock(totals);
    extent_ = hull(extent_, part);
    sumX += inX;
    sumY += inY;
  });
  const auto axis = [&](uint64_t sum, Coord low, Coord high) {
    const int cellBits = std::min(bitsOf(kCellPerMeanBox * sum / boxes_.size()), kMaxCellBits);
    return Axis{cellBits, bitsOf((int64_t{high} - low) >> cellBits)};
  };
  x_ = axis(sumX, extent_.xlo, extent_.xhi);
  y_ = axis(sumY, extent_.ylo, extent_.yhi);
  while (x_.countBits + y_.countBits > bitsOf(boxes_.size())) {
    --(x_.countBits > y_.countBits ? x_ : y_).countBits;
  }
}

template <class Counters>
void BoxIndex::listBoxes() {
  const auto forEachEntry = [this](auto visit) {
    shareOutRanges(boxes_.size(), kBoxesPerRange, [&](size_t first, size_t stop) {
      for (size_t i = boxes_.size() - first; i-- > boxes_.size() - stop;) {
        forEachCell(boxes_[i],
                    [&](uint32_t cell) { visit(cellStart_[cell], static_cast<int32_t>(i)); });
      }
    });
  };
  forEachEntry([](uint32_t& counter, int32_t) { Counters::add(counter, 1U); });
  // Each cell is filled from its end, which leaves its start behind.
  sumUp(std::span(cellStart_));
  resizeLarge(entries_, cellStart_.back());
  forEachEntry([this](uint32_t& end, int32_t i) { entries_[Counters::add(end, -1U) - 1] = i; });
}

void BoxIndex::fillCells() {
  chooseAxes();
  reserveLarge(cellStart_, cellCount() + 1);
  cellStart_.resize(cellCount() + 1);
  shareOutRanges(cellStart_.size(), kCellsPerRange, [this](size_t first, size_t stop) {
    std::fill(cellStart_.begin() + first, cellStart_.begin() + stop, 0);
  });
  if (boxes_.size() <= kBoxesPerRange || !hasThreadsToShare()) {
    listBoxes<Exclusive>();
    return;
  }
  listBoxes<Atomic>();
  // Queries find the boxes in the same order, however the threads came.
  shareOutRanges(cellCount(), kCellsPerRange, [this](size_t first, size_t stop) {
    for (size_t cell = first; cell < stop; ++cell) {
      const auto begin = entries_.begin() + cellStart_[cell];
      const auto end = entries_.begin() + cellStart_[cell + 1];
      if (!std::is_sorted(begin, end)) std::sort(begin, end);
    }
  });
}

}  // namespace mikami
