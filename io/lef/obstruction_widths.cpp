#include "io/lef/obstruction_widths.hpp"

#include <map>

#include "router/check/metal/box_index.hpp"
#include "router/check/metal/polygon_merger.hpp"

namespace mikami::lef {

void measureObstructions(Macro& macro) {
  std::map<LayerId, std::vector<Plate>> byLayer;
  for (int32_t i = 0; i < std::ssize(macro.obstructions); ++i) {
    const Obstruction& shape = macro.obstructions[i];
    if (shape.box.width() > 0) byLayer[shape.layer].push_back({.box = shape.box, .source = i});
  }
  PolygonMerger merger;
  BoxIndex index;
  for (auto& [layer, parts] : byLayer) {
    merger.forEachPolygon(parts, [&](const Polygon& polygon) {
      index.build(polygon.plates, &Plate::box);
      for (const Plate& part : polygon.parts) {
        Coord& width = macro.obstructions[part.source].mergedWidth;
        index.forEachTouching(part.box, [&](int32_t i) {
          const Box& merged = polygon.plates[i].box;
          if (intersects(merged, part.box)) width = std::max(width, merged.width());
        });
      }
    });
  }
}

}  // namespace mikami::lef
