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
  return (static_cast<int>(a.xlo <= b.xhi) & static_cast<int>(b.xlo <= a.xhi) &
          static_cast<int>(a.ylo <= b.yhi) & static_cast<int>(b.ylo <= a.yhi)) != 0;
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
    return anyCell(window, [&](uint32_t cell) {
      const int32_t* const stop = entries_.data() + cellStart_[cell + 1];
      for (const int32_t* first = entries_.data() + cellStart_[cell]; first < stop;
           first += kEntriesPerTurn) {
        // With no branch between them, the loads of the boxes wait for memory together.
        uint32_t found = 0;
        for (int k = std::min<int>(stop - first, kEntriesPerTurn); k-- > 0;)
          found =
              found << 1U | static_cast<uint32_t>(touchesWithoutBranches(boxes_[first[k]], window));
        for (; found != 0; found &= found - 1) {
          const int32_t i = first[std::countr_zero(found)];
          if (meetingCell(boxes_[i], window) == cell && test(i)) return true;
        }
      }
      return false;
    });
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
  static constexpr int kEntriesPerTurn = 32;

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
  bool anyCell(const Box& box, Test test) const {
    const int32_t lastRow = y_.last(box.ylo, box.yhi);
    const int32_t lastColumn = x_.last(box.xlo, box.xhi);
    for (int32_t row = y_.first(box.ylo); row <= lastRow; ++row) {
      for (int32_t column = x_.first(box.xlo); column <= lastColumn; ++column) {
        if (test(cellAt(column, row))) return true;
      }
    }
    return false;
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
