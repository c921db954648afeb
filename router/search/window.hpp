#pragma once

#include <array>
#include <cstdint>

#include "router/search/cost.hpp"
#include "router/search/window_layout.hpp"

namespace mikami {

/// A cell of a window.
struct Place {
  int32_t layer = 0;
  int32_t column = 0;
  int32_t row = 0;
};

/// The steps from a cell. Trace-back tries them in this order.
enum class Move : uint8_t { kWest, kEast, kSouth, kNorth, kDown, kUp };
inline constexpr int kMoveCount = 6;

/// The element of the lower of the two cells that a move uses.
MIKAMI_HD constexpr Element elementOf(Move move) {
  return static_cast<Element>(static_cast<int>(move) / 2);
}

/// A cell where a path may start or end by entering a pin, at a price.
struct Gate {
  int32_t cell = 0;
  Cost cost = 0;
  int32_t access = 0;
  int32_t node = 0;
  bool isTarget = false;
  bool isContested = false;  ///< Another net is in its way.
};

/// What a search knows of a cell: its cost from the source times two, plus one while the line
/// probes have yet to follow its vias.
using Label = uint32_t;
inline constexpr Label kUnreached = kUnreachable << 1U;
MIKAMI_HD constexpr Cost costOf(Label label) { return label >> 1U; }
MIKAMI_HD constexpr Label labelOf(Cost cost) { return cost << 1U; }
MIKAMI_HD constexpr Label freshLabel(Cost cost) { return labelOf(cost) | 1U; }
MIKAMI_HD constexpr bool isFresh(Label label) { return (label & 1U) != 0; }

/// A path's cost above the cell where it ends. The least is the answer of a search, which breaks
/// ties by the cell's index.
using Arrival = uint64_t;
MIKAMI_HD constexpr Arrival arrivalOf(Cost cost, int cell) {
  return (Arrival{cost} << 32U) | static_cast<uint32_t>(cell);
}
inline constexpr Arrival kNoArrival = arrivalOf(kUnreachable, 0);
MIKAMI_HD constexpr Cost arrivalCost(Arrival arrival) { return static_cast<Cost>(arrival >> 32U); }
MIKAMI_HD constexpr int arrivalCell(Arrival arrival) { return static_cast<int>(arrival); }

/// The part of one grid layer that lies in a window, stored row by row.
struct WindowLayer {
  IndexRange columns;  ///< In the grid.
  IndexRange rows;
  int32_t width = 0;
  int32_t height = 0;
  int32_t stride = 0;  ///< The cells between `width` and this are padding, and all zero.
  int32_t firstCell = 0;
  int32_t firstColumnLine = 0;  ///< Numbers the lines of all layers; multiples of 32.
  int32_t firstRowLine = 0;
  uint32_t eastRate = 0;
  uint32_t northRate = 0;
  const Coord* xs = nullptr;  ///< These tables start at the window's first column or row.
  const Coord* ys = nullptr;
  const int32_t* columnAbove = nullptr;
  const int32_t* columnBelow = nullptr;
  const int32_t* rowAbove = nullptr;
  const int32_t* rowBelow = nullptr;

  // A search gathers these from the source and the target.
  Cost leastEnd = 0;       ///< Of joining the target on this layer.
  Cost leastByLength = 0;  ///< From the source on this layer: to the target's box,
  Cost leastWrongWay = 0;  ///< and with what going the wrong way adds.
  // What a path has still to pay beyond its length and the least end of all.
  Cost endsHere = 0;       ///< If it stays on this layer.
  Cost endsAfterVias = 0;  ///< If it leaves.
};

/// What going some way along one axis of a layer costs more than its length, up to a limit.
struct Surcharge {
  Cost most = 0;
  uint32_t rate = 0;

  /// `wireRate` is 0 if no wire may run that way.
  MIKAMI_HD static Surcharge of(uint32_t wireRate, Cost most) {
    constexpr uint32_t kLength = 1U << CostModel::kRateShift;
    return {most, wireRate == 0 ? most * kLength : wireRate - kLength};
  }
  [[nodiscard]] MIKAMI_HD Cost on(Cost length) const {
    return std::min(most, std::min(length, most) * rate >> CostModel::kRateShift);
  }
};

/// A lower bound on the cost left from the cells of one line.
struct LineBound {
  Cost across = 0;
  Surcharge along;

  /// For the cell that lies so far from the target along the line.
  [[nodiscard]] MIKAMI_HD Cost at(Cost length) const { return across + length + along.on(length); }
};

/// Sets what a box decides of the rows, or of the columns.
MIKAMI_HD inline void takePart(const GridLayer& layer, const Box& box, bool ofRows,
                               WindowLayer& part) {
  const Axis& axis = ofRows ? layer.y : layer.x;
  const IndexRange range = axis.within(ofRows ? box.ylo : box.xlo, ofRows ? box.yhi : box.xhi);
  (ofRows ? part.rows : part.columns) = range;
  (ofRows ? part.height : part.width) = range.size();
  (ofRows ? part.northRate : part.eastRate) = ofRows ? layer.northRate : layer.eastRate;
  (ofRows ? part.ys : part.xs) = axis.at + range.first;
  (ofRows ? part.rowAbove : part.columnAbove) = axis.above + range.first;
  (ofRows ? part.rowBelow : part.columnBelow) = axis.below + range.first;
}

/// One search: its own copy of the cells within a box, with the source and the target marked.
/// This is the graph that all searches share.
struct Window {
  std::array<WindowLayer, kMaxGridLayers> layers;
  int32_t layerCount = 0;
  WindowSize size;
  CostModel costs;
  Cell* cells = nullptr;
  Label* labels = nullptr;
  /// The cost of leaving a cell by a new line. On a plain grid that is after a bend or a via, and
  /// `labels` has the cost of arriving by a line. Elsewhere the two are one array.
  Label* departures = nullptr;
  uint32_t* lineMemory = nullptr;
  const Gate* gates = nullptr;
  int32_t gateCount = 0;
  Box targetBox;          ///< Holds every target cell.
  Cost likelyCost = 0;    ///< Of the path, for the probes' first guess; 0 if there is no telling.
  Cost likelyDetour = 0;  ///< What the path adds to that, if it must get round a conflict.
  Arrival best = kNoArrival;
  bool isLinked = false;  ///< The labels hold a path of the classic search; see `ClassicPath`.

  // Where the team of a search gathers numbers.
  std::array<int32_t, 4> listed{};
  Cost leastFromSource = 0;

  /// Sets the layers and the size. The leader alone sees them before the next barrier.
  template <class Team = SerialTeam>
  MIKAMI_HD void outline(const Grid& grid, const Box& box, WindowLayout layout,
                         const Team& team = {}) {
    MIKAMI_ROLLED
    for (const int k : share(team, 2 * grid.layerCount)) {
      takePart(grid.layers[k / 2], box, k % 2 == 1, layers[k / 2]);
    }
    team.sync();
    if (!team.leads()) return;
    WindowSize sum{layout};
    MIKAMI_ROLLED
    for (int l = 0; l < grid.layerCount; ++l) {
      WindowLayer& layer = layers[l];
      layer.stride = layout.strideFor(layer.width);
      layer.firstCell = static_cast<int32_t>(sum.cells);
      layer.firstColumnLine = sum.columnLines;
      layer.firstRowLine = sum.rowLines;
      sum.add(layer.width, layer.height);
    }
    layerCount = grid.layerCount;
    size = sum;
  }

  /// Also lays the window out in `memory`, which has `windowSize(grid, box, layout).words()` words.
  template <class Team = SerialTeam>
  MIKAMI_HD void frame(const Grid& grid, const Box& box, uint32_t* memory, WindowLayout layout = {},
                       const Team& team = {}) {
    outline(grid, box, layout, team);
    if (!team.leads()) return;
    cells = memory;
    searchIn(memory + size.arrayWords());
    best = kNoArrival;
    isLinked = false;
  }

  /// Moves what a search writes to `size.searchWords()` words, away from the cells.
  MIKAMI_HD void searchIn(uint32_t* memory) {
    labels = memory;
    departures = isPlain() ? labels + size.arrayWords() : labels;
    lineMemory = departures + size.arrayWords();
  }

  [[nodiscard]] MIKAMI_HD bool isPlain() const { return size.layout.isPlain; }
  [[nodiscard]] MIKAMI_HD int cellCount() const { return static_cast<int>(size.cells); }
  [[nodiscard]] MIKAMI_HD int indexOf(Place p) const {
    return layers[p.layer].firstCell + p.row * layers[p.layer].stride + p.column;
  }
  /// The index of the cell that has this column and row in the grid.
  [[nodiscard]] MIKAMI_HD int indexOfGridCell(int layer, int column, int row) const {
    return indexOf({layer, column - layers[layer].columns.first, row - layers[layer].rows.first});
  }
  [[nodiscard]] MIKAMI_HD Place placeOf(int index) const {
    int l = layerCount - 1;
    MIKAMI_ROLLED
    while (layers[l].firstCell > index) --l;
    const int offset = index - layers[l].firstCell;
    return {l, offset % layers[l].stride, offset / layers[l].stride};
  }
  [[nodiscard]] MIKAMI_HD Point pointOf(Place p) const {
    return {layers[p.layer].xs[p.column], layers[p.layer].ys[p.row]};
  }

  /// Finds the place where a move leads, if the window has it.
  MIKAMI_HD bool leads(Place from, Move move, Place& to) const {
    const WindowLayer& layer = layers[from.layer];
    const int way = (static_cast<int>(move) & 1) * 2 - 1;
    to = from;
    if (elementOf(move) == Element::kEast) {
      to.column += way;
      return layer.eastRate != 0 && (way < 0 ? to.column >= 0 : to.column < layer.width);
    }
    if (elementOf(move) == Element::kNorth) {
      to.row += way;
      return layer.northRate != 0 && (way < 0 ? to.row >= 0 : to.row < layer.height);
    }
    const int column = (way > 0 ? layer.columnAbove : layer.columnBelow)[from.column];
    const int row = (way > 0 ? layer.rowAbove : layer.rowBelow)[from.row];
    if ((column | row) < 0) return false;
    const int next = from.layer + way;
    to = {next, column - layers[next].columns.first, row - layers[next].rows.first};
    return true;
  }

  /// The cost of a move from the cell `index` at `from`, which is the same both ways, and the
  /// place where it leads. Not for plain grids.
  MIKAMI_HD Cost step(Place from, int index, Move move, Place& to) const {
    if (!leads(from, move, to)) return kUnreachable;
    const WindowLayer& layer = layers[from.layer];
    const int back = 1 - (static_cast<int>(move) & 1);
    if (elementOf(move) == Element::kEast) {
      const Coord* x = layer.xs + from.column - back;
      return costs.wire(cells[index - back], Element::kEast, x[0], x[1], layer.eastRate);
    }
    if (elementOf(move) == Element::kNorth) {
      const Coord* y = layer.ys + from.row - back;
      return costs.wire(cells[index - back * layer.stride], Element::kNorth, y[0], y[1],
                        layer.northRate);
    }
    const Cell there = cells[indexOf(to)];
    return back == 0 ? costs.viaBetween(cells[index], there)
                     : costs.viaBetween(there, cells[index]);
  }

  /// The cheapest gate of the source or the target at a cell; null if it has none.
  [[nodiscard]] MIKAMI_HD const Gate* gateAt(int index, bool isTarget) const {
    if ((cells[index] & cell::kPinGate) == 0) return nullptr;
    const Gate* found = nullptr;
    for (const Gate* gate = gates; gate != gates + gateCount; ++gate) {
      if (gate->cell != index || gate->isTarget != isTarget) continue;
      if (found == nullptr || gate->cost < found->cost ||
          (gate->cost == found->cost && gate->access < found->access)) {
        found = gate;
      }
    }
    return found;
  }

  /// What it costs to leave the source, or to join the target, at a cell.
  [[nodiscard]] MIKAMI_HD Cost endCost(int index, bool isTarget) const {
    if ((cells[index] & (isTarget ? cell::kTargetLine : cell::kSourceLine)) != 0) return 0;
    const Gate* gate = gateAt(index, isTarget);
    return gate != nullptr ? gate->cost : kUnreachable;
  }

  // Lower bounds on the cost left to the target. No step lowers their sum by more than it costs.
  [[nodiscard]] MIKAMI_HD Cost leftAlong(Coord at, Coord low, Coord high) const {
    return costs.length(std::min(at, high), std::max(at, low));
  }
  [[nodiscard]] MIKAMI_HD Cost leftInX(Coord x) const {
    return leftAlong(x, targetBox.xlo, targetBox.xhi);
  }
  [[nodiscard]] MIKAMI_HD Cost leftInY(Coord y) const {
    return leftAlong(y, targetBox.ylo, targetBox.yhi);
  }
  /// The least cost of joining the target, which the bounds leave out. With no target at all it is
  /// `kUnreachable`; every layer then counts as one, and a search floods the window.
  [[nodiscard]] MIKAMI_HD Cost leastEnd() const {
    Cost least = kUnreachable;
    MIKAMI_ROLLED
    for (int l = 0; l < layerCount; ++l) least = std::min(least, layers[l].leastEnd);
    return least;
  }
  /// Works out a layer's bounds, once all have their `leastEnd`.
  MIKAMI_HD void boundLayer(int l, Cost least) {
    Cost afterVias = kUnreachable;
    MIKAMI_ROLLED
    for (int end = 0; end < layerCount; ++end) {
      const Cost vias = end == l ? 2 : std::abs(end - l);
      afterVias = std::min(afterVias, layers[end].leastEnd - least + vias * costs.via);
    }
    layers[l].endsAfterVias = afterVias;
    layers[l].endsHere = std::min(layers[l].leastEnd - least, afterVias);
  }
  /// On a chip, a path pays for going the wrong way, or for leaving its layer.
  [[nodiscard]] MIKAMI_HD Surcharge wrongWay(int l, bool ofRow) const {
    return Surcharge::of(ofRow ? layers[l].eastRate : layers[l].northRate, 2 * costs.via);
  }
  /// On a plain grid, a line that misses the target needs a bend or a via.
  [[nodiscard]] MIKAMI_HD Cost leftToTurn(Cost leftAcross) const {
    return leftAcross > 0 ? std::min(costs.bend, costs.via) : 0;
  }
  /// For a path at a cell of a line that misses the target by `leftAcross`, and free to turn there.
  template <bool Plain>
  [[nodiscard]] MIKAMI_HD LineBound leftOnLine(int l, bool isRow, Cost leftAcross) const {
    const WindowLayer& layer = layers[l];
    if constexpr (Plain) {
      const Cost turn = leftToTurn(leftAcross);
      return {leftAcross + layer.endsHere, Surcharge::of(0, turn - std::min(turn, layer.endsHere))};
    } else {
      const Cost beyond =
          std::min(layer.endsAfterVias, layer.endsHere + wrongWay(l, !isRow).on(leftAcross));
      return {leftAcross + beyond, {layer.endsAfterVias - beyond, wrongWay(l, isRow).rate}};
    }
  }
  /// The same on a plain grid, for a path that heads along the line.
  [[nodiscard]] MIKAMI_HD Cost leftOffLine(int l, Cost leftAcross) const {
    const LineBound left = leftOnLine<true>(l, true, leftAcross);
    return left.across + left.along.most;
  }
};

}  // namespace mikami
