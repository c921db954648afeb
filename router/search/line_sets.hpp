#pragma once

#include "router/search/line.hpp"

namespace mikami {

/// Some of a search's sets of lines, by their numbers.
template <class... Numbers>
MIKAMI_HD constexpr uint32_t setsOf(Numbers... numbers) {
  return (0U | ... | (1U << numbers));
}

/// Remembers where a search changed cells, as sets with a bit for every column and every row. It
/// hands the lines of one direction out as a list, and those across them as the places where their
/// probes can start.
template <class Team>
class LineSets {
 public:
  /// The set that `take` gathers. The search has those below it.
  static constexpr int kTaken = kLineSets - 1;

  struct Entry {
    int layer;
    int number;
    bool isIdle;
  };

  MIKAMI_HD LineSets(const Team& team, Window& window, ProbeStyle style)
      : team_(team), window_(window), style_(style) {}

  MIKAMI_HD void clear() const {
    MIKAMI_ROLLED
    for (const int i : share(team_, kTaken * window_.size.lineSetWords())) memory()[i] = 0;
    if (team_.leads()) window_.listed = {};
  }

  /// The bits of one layer's rows or columns in a set.
  [[nodiscard]] MIKAMI_HD uint32_t* bits(int set, Element along, int l) const {
    const WindowLayer& layer = window_.layers[l];
    const int first = along == Element::kEast ? window_.size.columnLines + layer.firstRowLine
                                              : layer.firstColumnLine;
    return memory() + set * window_.size.lineSetWords() + (uint32_t(first) / kLinesPerWord);
  }

  MIKAMI_HD void addLine(int set, Element along, int layer, uint32_t number) const {
    Team::Shared::setBits(bits(set, along, layer)[number / kLinesPerWord],
                          1U << number % kLinesPerWord);
  }
  MIKAMI_HD void addCell(int set, Place place) const {
    addLine(set, Element::kNorth, place.layer, place.column);
    addLine(set, Element::kEast, place.layer, place.row);
  }

  /// Where the vias of one row lead, up or down. It saves looking that up for each cell.
  struct RowVias {
    const int32_t* columns;  ///< Those of the grid, over there.
    int firstColumn;         ///< Of the window; so high that no via is left if the row has none.
    int first;               ///< The index of the first cell of the row there.
    uint32_t* columnBits;
    uint32_t* rowWord;
    uint32_t rowBit;

    /// Negative if there is no via.
    [[nodiscard]] MIKAMI_HD int columnAt(int column) const { return columns[column] - firstColumn; }
    MIKAMI_HD void addCell(uint32_t column) const {
      Team::Shared::setBits(columnBits[column / kLinesPerWord], 1U << column % kLinesPerWord);
      Team::Shared::setBits(*rowWord, rowBit);
    }
  };

  /// The cells that they reach are added to `set`.
  [[nodiscard]] MIKAMI_HD RowVias viasFrom(const Line& row, Move move, int set) const {
    const WindowLayer& from = window_.layers[row.layer];
    const bool rises = move == Move::kUp;
    const int gridRow = (rises ? from.rowAbove : from.rowBelow)[row.number];
    const int l = std::clamp(row.layer + (rises ? 1 : -1), 0, window_.layerCount - 1);
    const WindowLayer& to = window_.layers[l];
    const uint32_t number = std::max(gridRow - to.rows.first, 0);
    return {inGlobalMemory(rises ? from.columnAbove : from.columnBelow),
            gridRow < 0 ? INT32_MAX : to.columns.first,
            to.firstCell + static_cast<int>(number) * to.stride,
            bits(set, Element::kNorth, l),
            bits(set, Element::kEast, l) + number / kLinesPerWord,
            1U << number % kLinesPerWord};
  }

  /// Unites the sets `from`, empties those of them that are `spent`, and lists the union's rows or
  /// columns. It ends with a barrier, and returns false if there are none.
  MIKAMI_HD bool take(Element along, uint32_t from, uint32_t spent) {
    // Two pairs of counters take turns, so that one is cleared while the other counts.
    pair_ ^= 2;
    if (team_.leads()) window_.listed[pair_ ^ 2] = window_.listed[(pair_ ^ 2) + 1] = 0;
    const int bytes = window_.size.lineSetWords() * int{sizeof(uint32_t)};
    auto* sets = reinterpret_cast<uint8_t*>(memory());
    bool hasLines = false;
    MIKAMI_ROLLED
    for (const int i : share(team_, bytes)) {
      uint32_t lines = 0;
      MIKAMI_ROLLED
      for (uint32_t left = from; left != 0; left &= left - 1) {
        uint8_t& byte = sets[lowestBit(left) * bytes + i];
        lines |= byte;
        if ((spent & left & -left) != 0) byte = 0;
      }
      sets[kTaken * bytes + i] = style_ == ProbeStyle::kPacked ? lines : kWholeByte;
      hasLines = hasLines || lines != 0;
      const int firstRow = i * kLinesPerByte - window_.size.columnLines;
      if ((firstRow >= 0) != (along == Element::kEast)) continue;
      list(along, firstRow >= 0 ? firstRow : i * kLinesPerByte, lines);
    }
    hasLines = team_.any(hasLines);
    onEvenLayers_ = window_.listed[pair_];
    count_ = onEvenLayers_ + window_.listed[pair_ + 1];
    return hasLines;
  }

  [[nodiscard]] MIKAMI_HD int count() const { return count_; }
  /// The entries of the even or of the odd layers.
  [[nodiscard]] MIKAMI_HD IndexRange onLayers(int parity) const {
    return parity == 0 ? IndexRange{0, onEvenLayers_} : IndexRange{onEvenLayers_, count_};
  }
  [[nodiscard]] MIKAMI_HD Entry operator[](int i) const {
    const uint32_t word = i < onEvenLayers_ ? slot(0, i) : slot(1, i - onEvenLayers_);
    return {static_cast<int>((word & ~kIdle) >> kLayerShift),
            static_cast<int>(word & ((1U << kLayerShift) - 1)), (word & kIdle) != 0};
  }

 private:
  static constexpr int kLinesPerByte = 8;
  static constexpr uint32_t kWholeByte = 0xFF;
  static constexpr uint32_t kLayerShift = 26;
  static constexpr uint32_t kIdle = 1U << 31U;

  [[nodiscard]] MIKAMI_HD uint32_t* memory() const {
    return inLineMemory(team_, window_.lineMemory);
  }

  /// Even layers fill the list from its front, and odd ones from its back.
  [[nodiscard]] MIKAMI_HD uint32_t& slot(int parity, int i) const {
    const WindowSize& size = window_.size;
    return memory()[kLineSets * size.lineSetWords() +
                    (parity == 0 ? i : size.lineListWords() - 1 - i)];
  }

  /// Lists those that the style asks for of the eight lines from `first`.
  MIKAMI_HD void list(Element along, int first, uint32_t active) const {
    uint32_t lines = style_ == ProbeStyle::kPacked ? active : kWholeByte;
    if (lines == 0) return;
    const bool isRow = along == Element::kEast;
    const auto firstLineOf = [&](int l) {
      return isRow ? window_.layers[l].firstRowLine : window_.layers[l].firstColumnLine;
    };
    int l = 0;
    MIKAMI_ROLLED
    while (l + 1 < window_.layerCount && firstLineOf(l + 1) <= first) ++l;
    first -= firstLineOf(l);
    const int left = (isRow ? window_.layers[l].height : window_.layers[l].width) - first;
    if (left < kLinesPerByte) lines &= (1U << std::max(left, 0)) - 1;
    const uint32_t idle = style_ == ProbeStyle::kActive ? ~active : 0;
    int i = Team::Shared::add(window_.listed[pair_ + (l & 1)], bitCount(lines));
    MIKAMI_ROLLED
    for (; lines != 0; lines &= lines - 1) {
      const int k = lowestBit(lines);
      slot(l & 1, i++) = ((idle >> k & 1U) != 0 ? kIdle : 0) | l << kLayerShift | (first + k);
    }
  }

  const Team& team_;
  Window& window_;
  ProbeStyle style_;
  int pair_ = 0;
  int onEvenLayers_ = 0;
  int count_ = 0;
};

}  // namespace mikami
