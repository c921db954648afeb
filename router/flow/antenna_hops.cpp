#include "router/flow/antenna_hops.hpp"

#include <algorithm>
#include <tuple>

namespace mikami {
namespace {

/// Room within the fence to climb from the pin, in pitches of the layer that it climbs to.
constexpr int kFenceInPitches = 4;

Box boxOfGate(const Design& design, PinRef gate) {
  Box box = emptyBox();
  for (const LayerBox& shape : shapesOf(design, gate)) box = hull(box, shape.box);
  return placed(design, gate, box);
}

void appendCrossings(const Fence& fence, LayerId highest, const Wiring& wiring,
                     std::vector<Complaint>& complaints) {
  for (const Wire& wire : wiring.wires) {
    if (wire.layer > highest || !touches(boxOf(wire.from, wire.to), fence.box)) continue;
    for (const Point end : {wire.from, wire.to}) {
      if (!contains(fence.box, end))
        complaints.push_back({fence.net, wire.layer, clamped(end, fence.box)});
    }
  }
}

}  // namespace

std::vector<Complaint> AntennaHops::fenceIn(std::span<const Antenna> antennas,
                                            const Routing& routing) {
  const std::span<const GridLayer> layers = grid_.layers();
  std::vector<Complaint> complaints;
  for (const Antenna& antenna : antennas) {
    const auto above = std::ranges::upper_bound(layers, antenna.layer, {}, &GridLayer::layer);
    if (above == layers.begin() || above == layers.end() || !above->carriesWires()) {
      continue;
    }
    const Coord room = kFenceInPitches * std::max(above->pitch, grid_.pitch());
    const Fence fence{antenna.net, grown(boxOfGate(design_, antenna.gate), room),
                      static_cast<int32_t>(above - layers.begin()) - 1};
    fences_.push_back(fence);
    appendCrossings(fence, layers[fence.highest].layer, routing[antenna.net], complaints);
  }
  const auto key = [](const Fence& f) {
    return std::tuple(f.net, f.highest, f.box.xlo, f.box.ylo);
  };
  std::ranges::stable_sort(fences_, {}, key);
  const auto isSame = [&key](const Fence& a, const Fence& b) { return key(a) == key(b); };
  fences_.erase(std::unique(fences_.begin(), fences_.end(), isSame), fences_.end());
  return complaints;
}

}  // namespace mikami
