#include "router/check/fixed_layout.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "router/check/metal/plate_maker.hpp"
#include "router/check/plate_gathering.hpp"
#include "router/model/cut_arrays.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Most owners have a few shapes, so that a thread should take many at a time.
constexpr int kOwnersPerChunk = 256;

/// An owner with more shapes than this, such as a supply net, is merged by several threads.
constexpr size_t kLargeOwner = 4096;

/// Up to this many plates of a net, trying them all is faster than asking the layer's index.
constexpr size_t kFewPlates = 128;

/// Reorders an owner's shapes into bands, such as the rails of a supply net, and appends those. A
/// band lies on one layer and touches no other, so it can be merged by itself.
void splitIntoBands(const Technology& tech, std::span<const Shape> shapes, std::span<int32_t> own,
                    std::vector<std::span<const int32_t>>& bands) {
  const auto across = [&](const Shape& shape) {
    return facing(tech.layers[shape.layer].isVertical ? Side::kRight : Side::kTop, shape.box);
  };
  std::vector<std::tuple<LayerId, Coord, int32_t>> order;
  order.reserve(own.size());
  for (const int32_t i : own) order.emplace_back(shapes[i].layer, across(shapes[i]).xlo, i);
  std::ranges::sort(order);
  size_t begin = 0;
  std::pair reached(LayerId::kNone, Coord{0});
  for (size_t at = 0; at < own.size(); ++at) {
    const auto [layer, low, i] = order[at];
    if (at > begin && reached < std::pair(layer, low)) {
      bands.emplace_back(own.subspan(begin, at - begin));
      begin = at;
    }
    reached = std::max(reached, std::pair(layer, across(shapes[i]).xhi));
    own[at] = i;
  }
  bands.emplace_back(own.subspan(begin));
}

int32_t slotOf(const Shape& shape) {
  return 2 * shape.owner + static_cast<int32_t>(shape.kind == ShapeKind::kRouted);
}

}  // namespace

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
  for (const Shape& shape : shapes_) {
    owners = std::max(owners, shape.owner + 1);
    if (isCutArray(shape)) cutArrays_.push_back(static_cast<int32_t>(&shape - shapes_.data()));
  }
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
  const auto merge = [&](int thread, std::span<const int32_t> group) {
    Plates& own = plates[thread][shapes_[group.front()].layer];
    const auto before = std::ssize(own);
    makers[thread].addFixed(shapes_, group, own);
    const auto isArray = [this](const Plate& plate) { return isCutArray(shapes_[plate.source]); };
    if (!cutArrays_.empty())
      own.erase(std::remove_if(own.begin() + before, own.end(), isArray), own.end());
  };
  const auto ownShapes = [&](int32_t owner) {
    return std::span(byOwner_.data() + slotStart_[2 * owner], fixedOf(owner).size());
  };
  const auto owners = static_cast<int32_t>(slotStart_.size() / 2);
  std::vector<int32_t> large;
  for (int32_t owner = 0; owner < owners; ++owner) {
    if (fixedOf(owner).size() > kLargeOwner) large.push_back(owner);
  }
  std::vector<std::vector<std::span<const int32_t>>> bandsOf(large.size());
  shareOut(std::ssize(large), 1, [&](int, int32_t i) {
    splitIntoBands(design_.tech, shapes_, ownShapes(large[i]), bandsOf[i]);
  });
  std::vector<std::span<const int32_t>> bands;
  for (const auto& some : bandsOf) bands.insert(bands.end(), some.begin(), some.end());
  shareOut(std::ssize(bands), 1, [&](int thread, int32_t i) { merge(thread, bands[i]); });
  shareOut(owners, kOwnersPerChunk, [&](int thread, int32_t owner) {
    if (fixedOf(owner).size() > kLargeOwner) return;
    forEachOwnerAndLayer(shapes_, ownShapes(owner), [&](auto group) { merge(thread, group); });
  });
  shareOut(metal_.count(), 1, [&](int, int32_t number) {
    const auto layer = static_cast<LayerId>(number);
    gatherInOrder(plates, layer, metal_[layer].plates);
    reaches_[layer].buildIndex(metal_[layer]);
    findPlatesOfNets(metal_[layer]);
  });
}

void FixedLayout::findPlatesOfNets(PlateSet& set) const {
  if (set.plates.empty()) return;
  set.firstOfNet.assign(design_.nets.size(), PlateSet::kNoPlates);
  for (size_t first = 0, stop = 0; first < set.plates.size(); first = stop) {
    const int32_t owner = set.plates[first].owner;
    while (stop < set.plates.size() && set.plates[stop].owner == owner) ++stop;
    if (owner >= design_.nets.count()) continue;
    const bool areFew = set.firstOfNet[owner] == PlateSet::kNoPlates && stop - first <= kFewPlates;
    set.firstOfNet[owner] = areFew ? static_cast<int32_t>(first) : PlateSet::kManyPlates;
  }
}

}  // namespace mikami
