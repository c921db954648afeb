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
  Cost conflict = 0;            ///< For each element under another net's pressure.
  Cost conflictPerHistory = 0;  ///< Makes a conflict dearer where there were many.
  Cost history = 0;
  Cost flaw = 0;  ///< Times the square of a cell's flaws, since the first may have been chance.
  uint32_t offGuideRate = 0;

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

  /// What an element costs beyond its metal.
  [[nodiscard]] MIKAMI_HD Cost penalty(Cell word, Element element) const {
    const uint32_t pressure = cell::pressure(word, element);
    const uint32_t fights = cell::history(word);
    if (pressure == cell::kBlocked) return kUnreachable;
    const Cost clash = (pressure == cell::kSaturated ? kSaturatedInConflicts : 1) * conflict;
    return fights * history + cell::flaws(word) * cell::flaws(word) * flaw +
           (pressure > 0 ? clash + fights * conflictPerHistory : 0);
  }

  /// The wire from the cell at `from`, whose word this is, to the next one at `to`. It costs at
  /// least 1, so that trace-back always makes progress.
  [[nodiscard]] MIKAMI_HD Cost wire(Cell word, Element element, Coord from, Coord to,
                                    uint32_t rate) const {
    if ((word & cell::kInGuide) == 0) rate += offGuideRate;
    const Cost metal = 1 + ((length(from, to) * rate) >> kRateShift);
    return std::min(metal + penalty(word, element), Cost{kUnreachable});
  }

  [[nodiscard]] MIKAMI_HD Cost viaBetween(Cell lower, Cell upper) const {
    const Cost cost = via + penalty(lower, Element::kUp) + penalty(upper, Element::kDown);
    return std::min(cost, Cost{kUnreachable});
  }
};

}  // namespace mikami
