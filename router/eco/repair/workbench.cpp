#include "router/eco/repair/workbench.hpp"

#include "router/eco/wires/wire_edits.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {

size_t weightOf(const Violation& violation) {
  constexpr size_t kOpenWeight = 8;  // Worse than the few markers that one bad place gets.
  return violation.kind == ViolationKind::kOpen ? kOpenWeight : 1;
}

size_t Workbench::weight() const {
  size_t total = 0;
  for (const Violation& violation : findings.verdict().violations) total += weightOf(violation);
  return total;
}

void Workbench::restore(const State& state) const {
  layout.rollBack(state.mark);
  findings = state.findings;
}

void Workbench::setAndCheck(Wirings wirings) const {
  const Design& design = layout.design();
  std::vector<std::vector<LayerBox>> placesOf(wirings.size());
  shareOut(std::ssize(wirings), kMendedNetsPerChunk, [&](int, int32_t i) {
    const auto& [net, wiring] = wirings[i];
    placesOf[i] = placesThatDiffer(design.tech, design.nets[net].wiring, wiring);
  });
  std::vector<LayerBox> places;
  std::vector<NetId> nets;
  for (size_t i = 0; i < wirings.size(); ++i) {
    places.insert(places.end(), placesOf[i].begin(), placesOf[i].end());
    nets.push_back(wirings[i].first);
    layout.setWiring(wirings[i].first, std::move(wirings[i].second));
  }
  findings.recheck(layout, places, nets, cutout);
}

}  // namespace mikami
