#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/check/metal/plate.hpp"

namespace mikami {

/// Collects what the rules find.
class Markers {
 public:
  /// `sources` are the shapes that `Plate::source` refers to.
  Markers(std::span<const Shape> sources, std::vector<Violation>& found)
      : sources_(sources), found_(found) {}

  /// The violation lies on the layer of `first`.
  void add(ViolationKind kind, const Box& box, const Plate& first, const Plate& second) {
    found_.push_back({kind, first.layer, box, shapeOf(first), shapeOf(second)});
  }
  void add(ViolationKind kind, const Box& box, const Plate& plate) { add(kind, box, plate, plate); }

  /// Lays the violation to a routed shape of the polygon.
  void add(ViolationKind kind, const Box& box, const Polygon& polygon) {
    add(kind, box, polygon.routedPartAt(box));
  }

 private:
  [[nodiscard]] Shape shapeOf(const Plate& plate) const {
    if (plate.isRouted()) return {plate.box, plate.layer, plate.kind, plate.owner};
    Shape shape = sources_[plate.source];
    shape.box = plate.box;
    return shape;
  }

  std::span<const Shape> sources_;
  std::vector<Violation>& found_;
};

/// Sorts the violations, and keeps the largest where markers of one kind between the same owners
/// touch. The result does not depend on the order they came in.
void keepOnePerPlace(std::vector<Violation>& violations);

}  // namespace mikami
