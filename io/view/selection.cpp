#include "io/view/selection.hpp"

#include <algorithm>

namespace mikami::view {
namespace {

bool isChange(Feature feature) {
  return feature == Feature::kAdded || feature == Feature::kRemoved;
}

/// Drops the batches that have nothing left to draw, and the changes that no longer show.
void tidy(Scene& scene) {
  std::erase_if(scene.batches,
                [](const Batch& batch) { return batch.parts.empty() || batch.items.empty(); });
  if (!scene.changes) return;
  IdVector<NetId, uint8_t> isShown(scene.nets.size());
  for (const Batch& batch : scene.batches) {
    if (!isChange(batch.feature)) continue;
    for (const Item& item : batch.items) isShown[item.net] = 1;
  }
  std::erase_if(*scene.changes,
                [&](const NetDifference& change) { return isShown[change.net] == 0; });
}

}  // namespace

void keepLayers(LayerId lowest, LayerId highest, Scene& scene) {
  const auto isOutside = [=](const auto& thing) {
    return thing.layer != LayerId::kNone && (thing.layer < lowest || highest < thing.layer);
  };
  for (Batch& batch : scene.batches) std::erase_if(batch.parts, isOutside);
  std::erase_if(scene.markers, isOutside);
  tidy(scene);
}

void keepNets(const std::vector<NetId>& nets, Scene& scene) {
  IdVector<NetId, uint8_t> isKept(scene.nets.size());
  for (const NetId net : nets) isKept[net] = 1;
  for (Batch& batch : scene.batches) {
    const Feature feature = batch.feature;
    if (feature != Feature::kWire && feature != Feature::kVia && !isChange(feature)) continue;
    std::erase_if(batch.items, [&](const Item& item) { return isKept[item.net] == 0; });
  }
  std::erase_if(scene.markers, [&](const Marker& marker) {
    return std::ranges::none_of(marker.nets, [&](NetId net) { return isKept[net] != 0; });
  });
  tidy(scene);
}

void keepRegion(const Box& region, Scene& scene) {
  scene.frame = region;
  for (Batch& batch : scene.batches) {
    LayerBox all{LayerId::kNone, emptyBox()};
    for (const LayerBox& part : batch.parts) all.box = hull(all.box, part.box);
    std::erase_if(batch.items,
                  [&](const Item& item) { return !touches(shapeOf(item, all), region); });
  }
  std::erase_if(scene.markers, [&](const Marker& marker) { return !touches(marker.box, region); });
  tidy(scene);
}

}  // namespace mikami::view
