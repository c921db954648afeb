#include "router/check/fixed_layout.hpp"

#include <numeric>

#include "router/check/metal/plate_maker.hpp"
#include "router/check/share_out.hpp"

namespace mikami {
namespace {

/// Most owners have a few shapes, so that a thread should take many at a time.
constexpr int kOwnersPerChunk = 256;

int32_t slotOf(const Shape& shape) {
  return 2 * shape.owner + static_cast<int32_t>(shape.kind == ShapeKind::kRouted);
}

}  // namespace

void gatherPlates(std::span<PlatesByLayer> ofThreads, LayerId layer, const Reach& reach,
                  PlateSet& set) {
  size_t total = 0;
  for (const PlatesByLayer& plates : ofThreads) total += plates[layer].size();
  set.plates.reserve(total);
  for (PlatesByLayer& plates : ofThreads) {
    set.plates.insert(set.plates.end(), plates[layer].begin(), plates[layer].end());
    plates[layer] = std::vector<Plate>();
  }
  reach.buildIndex(set);
}

FixedLayout::FixedLayout(const Design& design, std::span<const Shape> shapes)
    : design_(design), shapes_(shapes), reaches_(reachOfLayers(design)), metal_(reaches_.size()) {
  groupByOwner();
  mergeOwners();
  const auto note = [&](const std::vector<Obstruction>& obstructions) {
    for (const Obstruction& o : obstructions) {
      largestOwnSpacing_ = std::max(largestOwnSpacing_, o.spacing);
    }
  };
  note(design.blockages);
  for (const Macro& macro : design.tech.macros) note(macro.obstructions);
}

void FixedLayout::groupByOwner() {
  int32_t owners = design_.nets.count();
  for (const Shape& shape : shapes_) owners = std::max(owners, shape.owner + 1);
  slotStart_.assign(2 * owners + 1, 0);
  for (const Shape& shape : shapes_) ++slotStart_[slotOf(shape)];
  std::inclusive_scan(slotStart_.begin(), slotStart_.end(), slotStart_.begin());
  byOwner_.resize(shapes_.size());
  for (auto i = static_cast<int32_t>(shapes_.size()) - 1; i >= 0; --i) {
    byOwner_[--slotStart_[slotOf(shapes_[i])]] = i;
  }
}

void FixedLayout::mergeOwners() {
  std::vector<PlateMaker> makers(omp_get_max_threads(), PlateMaker(design_));
  std::vector<PlatesByLayer> plates(makers.size(), PlatesByLayer(metal_.size()));
  shareOut(std::ssize(slotStart_) / 2, kOwnersPerChunk, [&](int thread, int32_t owner) {
    const std::span own(byOwner_.data() + slotStart_[2 * owner], fixedOf(owner).size());
    forEachOwnerAndLayer(shapes_, own, [&](std::span<const int32_t> group) {
      makers[thread].addFixed(shapes_, group, plates[thread][shapes_[group.front()].layer]);
    });
  });
  shareOut(metal_.count(), 1, [&](int, int32_t number) {
    const auto layer = static_cast<LayerId>(number);
    gatherPlates(plates, layer, reaches_[layer], metal_[layer]);
  });
}

}  // namespace mikami
