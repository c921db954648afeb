#pragma once

#include "router/negotiate/state.hpp"
#include "router/parallel/hash.hpp"

namespace mikami {

/// A place where a net breaks a rule.
struct Complaint {
  NetId net = NetId::kNone;
  LayerId layer = LayerId::kNone;
  Point at;
  bool isFlaw = false;  ///< The search cannot see it as pressure.
};

/// Packs complaints into nominations: a priority, the flaw bit, the layer, then x and y.
class NominationCode {
 public:
  MIKAMI_HD explicit NominationCode(const Box& die) : die_(die) {
    while ((die.length() >> shift_) > Coord{kCoordMask}) ++shift_;
  }

  [[nodiscard]] MIKAMI_HD Nomination pack(const Complaint& complaint, uint64_t priority) const {
    const Point at = clamped(complaint.at, die_) - die_.low();
    Nomination word = priority & kPriorityMask;
    word = (word << 1U) | (complaint.isFlaw ? 1U : 0U);
    word = (word << kLayerBits) | static_cast<uint32_t>(indexOf(complaint.layer));
    word = (word << kCoordBits) | static_cast<uint32_t>(at.x >> shift_);
    return (word << kCoordBits) | static_cast<uint32_t>(at.y >> shift_);
  }

  [[nodiscard]] MIKAMI_HD Complaint unpack(NetId net, Nomination word) const {
    const auto y = static_cast<Coord>(word & kCoordMask);
    const auto x = static_cast<Coord>((word >> kCoordBits) & kCoordMask);
    word >>= 2 * kCoordBits;
    return {net, static_cast<LayerId>(word & ((1U << kLayerBits) - 1)),
            die_.low() + Point{x << shift_, y << shift_}, ((word >> kLayerBits) & 1U) != 0};
  }

 private:
  static constexpr uint32_t kCoordBits = 24;
  static constexpr uint32_t kCoordMask = (1U << kCoordBits) - 1;
  static constexpr uint32_t kLayerBits = 8;
  static constexpr uint32_t kPriorityMask = 63;  // Leaves the top bit clear of `kNoNomination`.

  Box die_;
  int shift_ = 0;
};

/// Asks for the net to be rerouted there. Of several complaints, a different one wins each round.
MIKAMI_HD inline void nominate(const State& state, const Complaint& complaint) {
  const uint64_t priority = hashOf(state.round.number, complaint.at.x, complaint.at.y);
  Atomic::min(state.net(complaint.net).nomination,
              NominationCode(state.tiling.die).pack(complaint, priority));
}

}  // namespace mikami
