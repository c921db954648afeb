#pragma once

#include <unordered_map>
#include <vector>

#include "router/eco/state/layout.hpp"

namespace mikami {

/// The owner, in a session's violations, of all metal that belongs to no net.
inline constexpr int32_t kNoNetOwner = INT32_MAX;

/// A small design of its own, with what lies near some places of a large one. The stages of the
/// router and the checker work on it, so their time follows the change and not the design.
///
/// Its nets have all their pins as special ones, and their wiring of `NETS` as patches.
class Cutout {
 public:
  /// Copies the technology, once for all uses.
  explicit Cutout(const Layout& layout);

  void fill(const Places& places);

  [[nodiscard]] Design& design() { return design_; }
  [[nodiscard]] const Design& design() const { return design_; }

  /// Adds the net if it is not there yet.
  NetId toLocal(NetId net);
  /// The pin must be there.
  [[nodiscard]] PinRef toLocal(PinRef pin) const;
  [[nodiscard]] NetId toWhole(NetId net) const { return nets_[net]; }
  [[nodiscard]] Shape toWhole(Shape shape) const;

 private:
  [[nodiscard]] bool isNearFixed(const Places& places, const LayerBox& shape) const;
  void takeInstances(const Places& places, const std::vector<int32_t>& candidates);
  void takeIoPins(const Places& places, const std::vector<int32_t>& candidates);
  void takeSpecial(const Places& places, const Layout::SpecialItem& item);
  void takeWiring(const Places& places, NetId id);

  const Layout& layout_;
  const Halos& halos_;
  Design design_;
  // What each of its parts is in the whole. All but the nets are in rising order.
  std::vector<int32_t> instances_;
  std::vector<int32_t> ioPins_;
  std::vector<int32_t> blockages_;
  IdVector<NetId, NetId> nets_;
  std::unordered_map<NetId, NetId> localNets_;
  std::vector<LayerBox> metal_;
};

}  // namespace mikami
