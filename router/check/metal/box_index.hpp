#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "router/model/geometry.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {

/// For boxes in no order, among which a processor cannot foresee the branches of `touches`.
inline bool touchesWithoutBranches(const Box& a, const Box& b) {
  using Sides [[gnu::vector_size(sizeof(Box))]] = Coord;
  const Sides flip{0, 0, -1, -1};
  const Sides facing{b.xhi, b.yhi, b.xlo, b.ylo};
  const auto apart =
      std::bit_cast<std::array<uint64_t, 2>>((std::bit_cast<Sides>(a) ^ flip) > (facing ^ flip));
  return (apart[0] | apart[1]) == 0;
}

/// Finds the boxes that touch a window. Its grid has cells of the size of a typical box and wraps
/// around, so that memory follows the number of boxes however far apart they lie. Rebuilding
/// reuses the memory, and shares a large set out to all threads.
class BoxIndex {
 public:
  /// Indexes `boxOfItem(item)` for each item. Queries name the items by their position.
  template <class Items, class BoxOf>
  void build(const Items& items, BoxOf boxOfItem) {
    reserveLarge(boxes_, items.size());
    boxes_.resize(items.size());
    shareOutRanges(items.size(), kBoxesPerRange, [&](size_t first, size_t stop) {
      std::ranges::transform(items.begin() + first, items.begin() + stop, boxes_.begin() + first,
                             boxOfItem);
    });
    extent_ = emptyBox();
    if (!isScanned()) {
      fillCells();
      return;
    }
    for (const Box& box : boxes_) extent_ = hull(extent_, box);
  }

  /// No query finds the item from now on.
  void drop(size_t position) { boxes_[position] = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}; }

  /// True if `test(position)` holds for a box that touches the window. No box is tried twice.
  template <class Test>
  bool anyTouching(const Box& window, Test test) const {
    if (!touches(extent_, window)) return false;
    if (isScanned()) return anyScanned(window, test);
    const uint32_t first = x_.wrapped(x_.first(window.xlo));
    const uint32_t stop =
        first + std::max(0, x_.last(window.xlo, window.xhi) + 1 - x_.first(window.xlo));
    const uint32_t columns = 1U << x_.countBits;
    const int32_t lastRow = y_.last(window.ylo, window.yhi);
    for (int32_t row = y_.first(window.ylo); row <= lastRow; ++row) {
      // The entries of a row's cells follow each other, but for where the grid wraps around.
      const uint32_t* starts = cellStart_.data() + cellAt(0, row);
      if (anyListed(starts[first], starts[std::min(stop, columns)], window, test)) return true;
      if (stop > columns && anyListed(starts[0], starts[stop - columns], window, test)) return true;
    }
    return false;
  }

  template <class Visit>
  void forEachTouching(const Box& window, Visit visit) const {
    anyTouching(window, [&](int32_t i) {
      visit(i);
      return false;
    });
  }

 private:
  // A thread takes about a tenth of a millisecond of work at a time.
  static constexpr size_t kBoxesPerRange = 4096;
  /// Up to this many boxes, trying them all is faster than building and using a grid.
  static constexpr int32_t kScanLimit = 96;

  /// A word has a bit for each.
  static constexpr uint32_t kEntriesPerTurn = 64;

  struct Axis {
    int cellBits = 0;   ///< A cell is 2^cellBits long.
    int countBits = 0;  ///< The grid repeats after 2^countBits cells.

    [[nodiscard]] uint32_t wrapped(int32_t cell) const { return cell & ((1U << countBits) - 1); }
    [[nodiscard]] int32_t first(Coord low) const { return low >> cellBits; }
    [[nodiscard]] int32_t last(Coord low, Coord high) const {
      return std::min(high >> cellBits, first(low) + (1 << countBits) - 1);
    }
  };

  [[nodiscard]] int32_t count() const { return static_cast<int32_t>(boxes_.size()); }
  [[nodiscard]] uint32_t cellCount() const { return 1U << (x_.countBits + y_.countBits); }
  [[nodiscard]] bool isScanned() const { return count() <= kScanLimit; }
  [[nodiscard]] uint32_t cellAt(int32_t column, int32_t row) const {
    return y_.wrapped(row) << x_.countBits | x_.wrapped(column);
  }
  /// Of all the cells that two boxes share, the one in which they count as found.
  [[nodiscard]] uint32_t meetingCell(const Box& a, const Box& b) const {
    return cellAt(x_.first(std::max(a.xlo, b.xlo)), y_.first(std::max(a.ylo, b.ylo)));
  }

  template <class Test>
  bool anyScanned(const Box& window, Test test) const {
    std::array<uint8_t, kScanLimit> found;
    int32_t foundCount = 0;
    for (int32_t i = 0; i < count(); ++i) {
      found[foundCount] = static_cast<uint8_t>(i);
      foundCount += static_cast<int32_t>(touchesWithoutBranches(boxes_[i], window));
    }
    return std::any_of(found.begin(), found.begin() + foundCount, test);
  }

  template <class Test>
  bool anyListed(uint32_t first, uint32_t stop, const Box& window, Test& test) const {
    for (; first < stop; first += kEntriesPerTurn) {
      // With no branch between them, the loads of the boxes wait for memory together.
      uint64_t found = 0;
      for (uint32_t at = std::min(stop, first + kEntriesPerTurn); at-- > first;)
        found = 2 * found + (touchesWithoutBranches(boxes_[entries_[at]], window) ? 1 : 0);
      for (; found != 0; found &= found - 1) {
        const uint32_t at = first + std::countr_zero(found);
        const uint32_t cell = meetingCell(boxes_[entries_[at]], window);
        if (cellStart_[cell] <= at && at < cellStart_[cell + 1] && test(entries_[at])) return true;
      }
    }
    return false;
  }

  template <class Visit>
  void forEachCell(const Box& box, Visit visit) const {
    const int32_t lastRow = y_.last(box.ylo, box.yhi);
    const int32_t lastColumn = x_.last(box.xlo, box.xhi);
    for (int32_t row = y_.first(box.ylo); row <= lastRow; ++row) {
      for (int32_t column = x_.first(box.xlo); column <= lastColumn; ++column)
        visit(cellAt(column, row));
    }
  }

  void chooseAxes();
  void fillCells();
  template <class Counters>
  void listBoxes();

  RawVector<Box> boxes_;
  Box extent_ = emptyBox();
  Axis x_;
  Axis y_;
  RawVector<uint32_t> cellStart_;
  RawVector<int32_t> entries_;
};

}  // namespace mikami
