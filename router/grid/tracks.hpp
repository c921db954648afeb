#pragma once

#include <vector>

#include "router/grid/grid_plan.hpp"

namespace mikami {

/// The distance between the centres of two default wires that lie as close as they may.
Coord leastPitch(const Layer& layer);

void sortUnique(std::vector<Coord>& values);

/// The tracks that the grid uses.
class Tracks {
 public:
  /// `accessLayer` is the grid's lowest layer.
  Tracks(const Design& design, LayerId accessLayer, LayerRange wires)
      : design_(design), accessLayer_(accessLayer), wires_(wires) {}

  /// A layer's tracks in one direction, rising: the DEF's, or else those of the LEF's pitch and
  /// offset. A flow that makes tracks twice leaves patterns that lie over each other. They add no
  /// room and multiply the cells, so of the later ones only the tracks that reach pins are kept.
  [[nodiscard]] std::vector<Coord> of(LayerId id, bool vertical) const;

 private:
  [[nodiscard]] std::vector<Coord> byPitch(const Layer& layer, bool vertical) const;
  void keepThoseOverPins(LayerId id, bool vertical, std::vector<Coord>& tracks) const;

  const Design& design_;
  LayerId accessLayer_;
  LayerRange wires_;
};

}  // namespace mikami
