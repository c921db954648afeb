#pragma once

#include <span>
#include <vector>

#include "router/check/rules/reach.hpp"

namespace mikami {

/// The input's shapes, prepared once for any number of checks.
class FixedLayout {
 public:
  FixedLayout(const Design& design, std::span<const Shape> shapes);

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }
  [[nodiscard]] const FixedMetal& metal() const { return metal_; }
  [[nodiscard]] const Reach& reach(LayerId layer) const { return reaches_[layer]; }
  /// The largest spacing that an obstruction or blockage has of its own.
  [[nodiscard]] Coord largestOwnSpacing() const { return largestOwnSpacing_; }

  /// The positions in `shapes()` of an owner's fixed shapes, layer by layer.
  [[nodiscard]] std::span<const int32_t> fixedOf(int32_t owner) const { return slot(2 * owner); }
  /// The same for the wiring that the input's `NETS` give it.
  [[nodiscard]] std::span<const int32_t> routedOf(int32_t owner) const {
    return slot(2 * owner + 1);
  }

  /// The positions of the cut arrays, which are no part of `metal()`.
  [[nodiscard]] std::span<const int32_t> cutArrays() const { return cutArrays_; }

 private:
  [[nodiscard]] std::span<const int32_t> slot(int32_t number) const {
    return {byOwner_.begin() + slotStart_[number], byOwner_.begin() + slotStart_[number + 1]};
  }
  void groupByOwner();
  void mergeOwners();
  void findPlatesOfNets(PlateSet& set) const;

  const Design& design_;
  std::span<const Shape> shapes_;
  IdVector<LayerId, Reach> reaches_;
  std::vector<int32_t> byOwner_;
  std::vector<int32_t> slotStart_;
  std::vector<int32_t> cutArrays_;
  FixedMetal metal_;
  Coord largestOwnSpacing_ = 0;
};

}  // namespace mikami
