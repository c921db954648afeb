#include "router/check/pin_shorts.hpp"

#include <algorithm>

#include "router/check/markers.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {

std::vector<Violation> findPinShorts(const FixedLayout& layout) {
  constexpr int kNetsPerChunk = 128;
  const Design& design = layout.design();
  std::vector<std::vector<Violation>> ofThreads(omp_get_max_threads());
  shareOut(design.nets.count(), kNetsPerChunk, [&](int thread, int32_t id) {
    const Net& net = design.nets[NetId{id}];
    // Supply pins are joined by power wiring, whose names need not agree with theirs.
    if (net.pins.size() < 2 || !net.specialWiring.empty() || !net.specialPins.empty()) return;
    for (const int32_t i : layout.fixedOf(id)) {
      const Shape& pin = layout.shapes()[i];
      layout.metal()[pin.layer].anyTouching(pin.box, [&](const Plate& plate) {
        Shape other = layout.shapes()[plate.source];
        other.box = plate.box;
        const bool isSameCell = pin.instance != InstanceId::kNone && other.instance == pin.instance;
        if (plate.owner != id && !plate.isObstacle() && !isSameCell) {
          ofThreads[thread].push_back(
              {ViolationKind::kShort, pin.layer, overlap(pin.box, other.box), pin, other});
        }
        return false;
      });
    }
  });
  std::vector<Violation> shorts;
  for (const auto& found : ofThreads) std::ranges::copy(found, std::back_inserter(shorts));
  keepOnePerPlace(shorts);
  return shorts;
}

}  // namespace mikami
