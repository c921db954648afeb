#pragma once

#include <bit>
#include <cstdint>

#include "router/grid/cell.hpp"
#include "router/model/geometry.hpp"

namespace mikami {

/// Costs are integers, so that every search order finds the same ones.
using Cost = uint32_t;

/// The cost of what is blocked or out of reach. The sum of three costs still fits a word.
inline constexpr Cost kUnreachable = (1U << 30U) - 1;

/// What a path pays. A rate is a cost in sixteenths of a length.
struct CostModel {
  static constexpr uint32_t kRateShift = 4;
  /// Nobody will move out of the way there, so it is a last resort.
  static constexpr Cost kSaturatedInConflicts = 32;

  int32_t lengthShift = 0;  ///< Scales coordinates so that costs do not depend on the file's units.
  Cost pitch = 0;           ///< The cost of a wire one pitch long.
  Cost via = 0;
  Cost bend = 0;                ///< Only on a plain grid.
  Cost conflict = 0;            ///< For each element under another net's pressure.
  Cost conflictPerHistory = 0;  ///< Makes a conflict dearer where there were many.
  Cost history = 0;
  Cost flaw = 0;  ///< Times the square of a cell's flaws, since the first may have been chance.
  uint32_t offGuideRate = 0;
  /// Serial searches take costs in any order that differ only in this many low bits: about a
  /// third of a step.
  uint32_t grainBits = 6;

  /// Prices wires and vias, and nothing else.
  static CostModel forPitch(Coord pitch) {
    constexpr int kPitchBits = 8;     // Fine enough to tell lengths apart, and far from overflow.
    constexpr int kViaInPitches = 6;  // Beyond this, 1% fewer vias cost 0.25% more wire.
    CostModel costs;
    const auto bits = static_cast<int>(std::bit_width(static_cast<uint32_t>(pitch)));
    costs.lengthShift = std::max(0, bits - kPitchBits);
    costs.pitch = costs.length(0, pitch);
    costs.via = kViaInPitches * costs.pitch;
    return costs;
  }

  [[nodiscard]] MIKAMI_HD Cost length(Coord from, Coord to) const {
    return static_cast<Cost>((to >> lengthShift) - (from >> lengthShift));
  }

  /// What an element costs beyond its metal; `kUnreachable` or more if it is blocked. It has no
  /// branches, which would keep a GPU from overlapping the steps of a probe.
  [[nodiscard]] MIKAMI_HD Cost penalty(Cell word, Element element) const {
    const uint32_t pressure = cell::pressure(word, element);
    const Cost perFight = history + (pressure > 0 ? conflictPerHistory : 0);
    Cost clash = pressure > 0 ? conflict : 0;
    clash = std::max(clash, pressure == cell::kSaturated ? kSaturatedInConflicts * conflict : 0);
    clash = std::max(clash, pressure == cell::kBlocked ? Cost{kUnreachable} : 0);
    return clash + cell::history(word) * perFight + cell::flaws(word) * cell::flaws(word) * flaw;
  }

  /// A wire of this length from the cell whose word this is to the next. It costs at least 1, so
  /// that trace-back always makes progress.
  [[nodiscard]] MIKAMI_HD Cost wire(Cell word, Element element, Cost length, uint32_t rate) const {
    rate += (word & cell::kInGuide) == 0 ? offGuideRate : 0;
    const Cost metal = 1 + ((length * rate) >> kRateShift);
    return std::min(metal + penalty(word, element), Cost{kUnreachable});
  }
  [[nodiscard]] MIKAMI_HD Cost wire(Cell word, Element element, Coord from, Coord to,
                                    uint32_t rate) const {
    return wire(word, element, length(from, to), rate);
  }

  [[nodiscard]] MIKAMI_HD Cost viaBetween(Cell lower, Cell upper) const {
    const Cost cost = via + penalty(lower, Element::kUp) + penalty(upper, Element::kDown);
    return std::min(cost, Cost{kUnreachable});
  }
};

/// In its window, a cell of a plain grid has one price in the place of its pressures and history.
namespace plain {

/// These two lie where a chip's cell has its flaws, which close it to the classic search as well.
inline constexpr Cell kTaken = 1U << cell::kFlawShift;  ///< By another net.
inline constexpr Cell kWall = kTaken << 1U;
inline constexpr Cell kMaxPrice = kTaken - 1;

/// What a path pays to enter the cell.
MIKAMI_HD constexpr Cost priceOf(Cell word) {
  return (word & kWall) != 0 ? Cost{kUnreachable} : word & kMaxPrice;
}

}  // namespace plain
}  // namespace mikami
