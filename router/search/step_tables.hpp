#pragma once

#include <array>
#include <vector>

#include "router/search/window.hpp"

// The costs and bounds of a chip's window, worked out once for each column and row and for each
// kind of cell word, so that a search on the CPU only looks them up.

namespace mikami {

/// `CostModel::penalty`, for all the bits of a word that it reads.
class PenaltyTable {
 public:
  /// Does nothing if the table is for these prices already.
  void fill(const CostModel& costs);

  [[nodiscard]] Cost of(Cell word, Element element) const {
    constexpr Cell kPastBits = (kSize - 1) & ~cell::kBlocked;
    return penalties_[cell::pressure(word, element) | (word >> kPastShift & kPastBits)];
  }

 private:
  /// An index has the pressure, and above it the history and the flaws.
  static constexpr uint32_t kPastShift = cell::kHistoryShift - cell::kPressureBits;
  static constexpr uint32_t kSize = cell::kInGuide >> kPastShift;

  std::array<Cost, 4> prices_{};  ///< Those that the table was filled for.
  std::vector<Cost> penalties_;
};

/// A column or a row of one layer of a window. A cell is where two of them cross.
struct Rail {
  int32_t offset = 0;  ///< A cell's index is the sum of its column's and its row's.
  Cost left = 0;       ///< To the target, along the axis.
  Cost beyondLength = 0;
  Cost mostBeyondLength = 0;  ///< Of both axes together.
  /// The metal of a step to the next rail, off the guide and in it.
  std::array<Cost, 2> metal{kUnreachable, kUnreachable};
  int32_t above = -1;  ///< The rail at the same coordinate a layer up, or -1.
  int32_t below = -1;

  [[nodiscard]] bool leadsOn() const { return metal[0] < kUnreachable; }
  [[nodiscard]] Cost metalFrom(Cell word) const {
    return metal[(word & cell::kInGuide) != 0 ? 1 : 0];
  }
};

/// A cell by its two rails, with its cost.
struct RailCell {
  int32_t column;
  int32_t row;
  Cost cost;
};

/// `Window::leftOnLine`, for the cell where two rails cross.
inline Cost leftFrom(const Rail& column, const Rail& row) {
  return column.left + row.left +
         std::min(column.mostBeyondLength, column.beyondLength + row.beyondLength);
}

/// The rails of a window, in one array. Each has one before it, which leads on only if the two are
/// neighbours.
class RailTable {
 public:
  void fill(const Window& window);

  [[nodiscard]] const Rail* data() const { return rails_.data(); }
  [[nodiscard]] int32_t columnOf(Place p) const { return firstColumn_[p.layer] + p.column; }
  [[nodiscard]] int32_t rowOf(Place p) const { return firstRow_[p.layer] + p.row; }

 private:
  template <Element Step>
  void fillAxis(const Window& window, int l);

  std::vector<Rail> rails_;
  std::array<int32_t, kMaxGridLayers> firstColumn_{};
  std::array<int32_t, kMaxGridLayers> firstRow_{};
};

}  // namespace mikami
