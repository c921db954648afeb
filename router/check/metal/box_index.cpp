#include "router/check/metal/box_index.hpp"

#include <bit>
#include <numeric>

namespace mikami {
namespace {

/// Cells are this many times the mean box, rounded up to a power of two. Smaller cells make each
/// box lie in many; larger ones make each query try many boxes.
constexpr uint64_t kCellPerMeanBox = 4;

/// No cell need be longer than the largest die.
constexpr int kMaxCellBits = 30;

int bitsOf(uint64_t value) { return static_cast<int>(std::bit_width(value)); }

}  // namespace

void BoxIndex::chooseAxes() {
  Box extent = emptyBox();
  uint64_t sumX = 0;
  uint64_t sumY = 0;
  for (const Box& box : boxes_) {
    extent = hull(extent, box);
    sumX += box.dx();
    sumY += box.dy();
  }
  const auto axis = [&](uint64_t sum, Coord low, Coord high) {
    const int cellBits = std::min(bitsOf(kCellPerMeanBox * sum / boxes_.size()), kMaxCellBits);
    return Axis{cellBits, bitsOf((int64_t{high} - low) >> cellBits)};
  };
  x_ = axis(sumX, extent.xlo, extent.xhi);
  y_ = axis(sumY, extent.ylo, extent.yhi);
  while (x_.countBits + y_.countBits > bitsOf(boxes_.size())) {
    --(x_.countBits > y_.countBits ? x_ : y_).countBits;
  }
}

void BoxIndex::fillCells() {
  chooseAxes();
  const size_t cells = size_t{1} << (x_.countBits + y_.countBits);
  reserveLarge(cellStart_, cells + 1);
  cellStart_.assign(cells + 1, 0);
  for (const Box& box : boxes_) {
    anyCell(box, [&](uint32_t cell) {
      ++cellStart_[cell];
      return false;
    });
  }
  // Each cell is filled from its end, which leaves its start behind.
  std::inclusive_scan(cellStart_.begin(), cellStart_.end(), cellStart_.begin());
  reserveLarge(entries_, cellStart_.back());
  entries_.resize(cellStart_.back());
  for (int32_t i = count() - 1; i >= 0; --i) {
    anyCell(boxes_[i], [&](uint32_t cell) {
      entries_[--cellStart_[cell]] = i;
      return false;
    });
  }
}

}  // namespace mikami
