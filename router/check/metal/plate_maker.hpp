#pragma once

#include <span>
#include <vector>

#include "router/check/metal/layer_view.hpp"
#include "router/check/metal/polygon_merger.hpp"

namespace mikami {

/// Turns the shapes of one owner on one layer into plates. Each thread needs its own.
class PlateMaker {
 public:
  explicit PlateMaker(const Design& design) : design_(design) {}

  /// Appends the plates of the fixed shapes `shapes[i]`, for each i of `chosen`.
  void addFixed(std::span<const Shape> shapes, std::span<const int32_t> chosen, Plates& plates);

  /// Merges routed shapes with the fixed polygons that they join, marks those in `isAbsorbed`, and
  /// calls `visit(polygon)` for each result. Shapes that lie within fixed metal add nothing.
  template <class Visit>
  void forEachRoutedPolygon(std::span<const Shape> shapes, std::span<const int32_t> chosen,
                            const PlateSet& fixed, std::span<uint8_t> isAbsorbed, Visit visit) {
    if (!collectParts(shapes, chosen, fixed, isAbsorbed)) return;
    int32_t number = 0;
    const auto finish = [&](const Polygon& polygon) {
      // Fixed polygons have the numbers from 0 up.
      label(polygon, --number, fixed);
      visit(polygon);
    };
    if (design_.tech.layers[parts_.front().layer].isCut) {
      for (Plate& cut : parts_) finish({{&cut, 1}, {&cut, 1}, cut.box.area()});
    } else {
      merger_.forEachPolygon(parts_, finish);
    }
  }

 private:
  bool collectParts(std::span<const Shape> shapes, std::span<const int32_t> chosen,
                    const PlateSet& fixed, std::span<uint8_t> isAbsorbed);
  void absorbPolygon(const PlateSet& fixed, size_t member, std::span<uint8_t> isAbsorbed);
  static void label(const Polygon& polygon, int32_t number, const PlateSet& fixed);

  const Design& design_;
  PolygonMerger merger_;
  Plates parts_;
  std::vector<int32_t> joined_;
};

/// Sorts indices of shapes by owner and layer, and calls `visit(indices)` for each such group.
template <class Visit>
void forEachOwnerAndLayer(std::span<const Shape> shapes, std::span<int32_t> indices, Visit visit) {
  const auto groupOf = [&](int32_t i) { return std::pair(shapes[i].owner, shapes[i].layer); };
  std::ranges::sort(indices, {}, [&](int32_t i) { return std::pair(groupOf(i), i); });
  for (auto begin = indices.begin(); begin != indices.end();) {
    const auto end = std::find_if(begin, indices.end(),
                                  [&](int32_t i) { return groupOf(i) != groupOf(*begin); });
    visit(std::span<const int32_t>(begin, end));
    begin = end;
  }
}

/// The `SPACING` and `DESIGNRULEWIDTH` that an obstruction or blockage has of its own, if any.
const Obstruction* definitionOf(const Design& design, const Shape& shape);

}  // namespace mikami
