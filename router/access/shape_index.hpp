#pragma once

#include <span>
#include <vector>

#include "router/check/metal/box_index.hpp"
#include "router/model/shapes.hpp"

namespace mikami {

/// Finds the shapes of instances, IO pins and fixed wiring in the flat layout.
class ShapeIndex {
 public:
  /// `fixed` is `flatten(design)`, and must outlive the index.
  ShapeIndex(const Design& design, std::span<const Shape> fixed);

  [[nodiscard]] std::span<const Shape> ofPin(PinRef pin) const;
  [[nodiscard]] std::span<const Shape> ofInstance(InstanceId id) const { return ofInstance_[id]; }
  [[nodiscard]] std::span<const Shape> wiringOf(NetId net) const { return wiringOf_[net]; }

  /// The special wiring and blockages up to a layer that touch a box, sorted, and each cut to the
  /// box along its length. Its width stays, since spacing depends on that.
  [[nodiscard]] std::vector<Shape> surroundings(const Box& box, LayerId highest) const;

  /// The shapes of other instances than `own` that touch a box.
  [[nodiscard]] std::vector<Shape> neighbours(const Box& box, InstanceId own) const;

 private:
  struct OnLayer {
    std::vector<const Shape*> shapes;
    BoxIndex index;
  };

  void indexInstances(const Design& design, std::span<const Shape> shapes);
  void indexLoose(std::span<const Shape> shapes, int layersPerChunk);

  IdVector<InstanceId, std::span<const Shape>> ofInstance_;
  std::vector<std::span<const Shape>> ofIoPin_;
  IdVector<NetId, std::span<const Shape>> wiringOf_;
  IdVector<LayerId, OnLayer> surroundings_;
  BoxIndex outlines_;  ///< Of the instances.
};

}  // namespace mikami
