#pragma once

#include <span>
#include <vector>

#include "router/eco/wires/wire_graph.hpp"
#include "router/grid/clash.hpp"

namespace mikami {

/// Removes the metal of a net that leads to no pin.
class Pruner {
 public:
  /// `graph` is that of `wiring`, and learns which of its edges are gone.
  Pruner(const Design& design, NetId net, const Wiring& wiring, WireGraph& graph);

  /// Treats a point of a wire like a pin.
  void hold(int32_t wire, Coord along);
  /// The same for the whole of this wire and of all after it.
  void holdWiresFrom(size_t first);

  /// Returns what is left, with as much of a stub as the minimum area needs.
  Wiring prune(const Limits& limits, std::span<const FigureRules> rules);

 private:
  void removeLeaves();
  void restoreEndsOnPads();
  void restoreMinimumArea(std::span<const FigureRules> rules, Coord step);
  void appendWires(const Limits& limits, Wiring& left) const;
  void appendPatches(const Limits& limits, Wiring& left) const;

  const Technology& tech_;
  const Wiring& wiring_;
  WiringCount fixed_;
  WireGraph& graph_;
  std::vector<uint8_t> isHeld_;  ///< By node.
  std::vector<int32_t> degree_;
};

/// True if a via of the net leads to no pin, as after a pin was dropped. A stub without a via does
/// not count, since routers draw those on purpose.
bool hasDanglingVia(const Design& design, NetId net, const Limits& limits,
                    std::span<const FigureRules> rules);

}  // namespace mikami
