#pragma once

#include "io/view/scene.hpp"
#include "tests/io/samples.hpp"

namespace mikami::view {

inline std::vector<Box> itemsOf(const Scene& scene, Feature feature) {
  std::vector<Box> boxes;
  for (const Batch& batch : scene.batches) {
    if (batch.feature != feature) continue;
    for (const Item& item : batch.items) boxes.push_back(item.box);
  }
  return boxes;
}

}  // namespace mikami::view
