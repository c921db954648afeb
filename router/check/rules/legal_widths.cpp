#include "router/check/rules/rules.hpp"

namespace mikami {

void checkLegalWidths(const Layer& layer, const Polygon& polygon, Markers& markers) {
  const MetalRules& rules = layer.rules.metal;
  const std::vector<Coord>& table = rules.widthTable;
  for (const Plate& plate : polygon.plates) {
    const Coord width = plate.box.width();
    const bool isTooWide = width > rules.maxWidth;
    // Thinner plates are the necks between others, and are judged as necks.
    const bool isOffTable = !table.empty() && width >= minWidthOf(layer) && width < table.back() &&
                            std::ranges::count(table, width) == 0;
    if (!plate.isRouted() || (!isTooWide && !isOffTable)) continue;
    if (polygon.lengthensFixed(plate, plate.box.dx() == width ? Side::kRight : Side::kTop))
      continue;
    markers.add(isTooWide ? ViolationKind::kMaxWidth : ViolationKind::kWidthTable, plate.box,
                plate);
  }
}

}  // namespace mikami
