#pragma once

#include "router/check/metal/layer_view.hpp"

namespace mikami {

inline Coord minWidthOf(const Layer& layer) {
  return layer.rules.basic.minWidth > 0 ? layer.rules.basic.minWidth : layer.width;
}

/// How far the rules between two plates of a layer reach. Two plates break none if, in x or in y,
/// they are at least as far apart as the larger reach of the two.
class Reach {
 public:
  Reach(const Design& design, LayerId layer);

  /// Of a wire of the least width.
  [[nodiscard]] Coord usual() const { return usual_; }
  [[nodiscard]] Coord of(const Plate& plate) const;
  /// How far from a marker a shape can have a say in it, other than by a spacing of its own, if no
  /// metal is wider than `width`.
  [[nodiscard]] Coord context(Coord width = kMaxCoord) const;

  /// Builds the index, in which each plate is found from as far away as it reaches.
  void buildIndex(PlateSet& set) const;

 private:
  [[nodiscard]] Coord ofWidth(Coord width, Coord length) const;

  const Layer& layer_;
  Coord usual_ = 1;
  Coord conditions_ = 0;  ///< How far from a plate a third one can make a rule apply.
};

IdVector<LayerId, Reach> reachOfLayers(const Design& design);

}  // namespace mikami
