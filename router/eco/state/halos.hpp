#pragma once

#include <span>
#include <vector>

#include "router/check/metal/box_index.hpp"
#include "router/check/rules/reach.hpp"

namespace mikami {

/// How far the effects of a change reach, layer by layer.
struct Halos {
  explicit Halos(const Design& design);

  /// A place where a fixed shape comes or goes. A wide one reaches further than a wire.
  [[nodiscard]] LayerBox ofFixed(const LayerBox& shape) const;

  IdVector<LayerId, Reach> reaches;
  IdVector<LayerId, Coord> markers;  ///< To the markers that it can make or mend.
  IdVector<LayerId, Coord> wires;    ///< To the wires that have a say in those markers.
  IdVector<LayerId, Coord> fixed;    ///< To the fixed shapes that have.
};

/// Some places, each on one layer or, with none, on all.
class Places {
 public:
  /// They must outlive this.
  explicit Places(std::span<const LayerBox> places);

  /// True if the box comes within `halo` of a place that is at most so many layers away.
  [[nodiscard]] bool areNear(LayerId layer, const Box& box, Coord halo, int layersApart) const {
    const Box zone = grown(box, halo);
    return touches(zone, hull_) && index_.anyTouching(zone, [&](int32_t i) {
      return places_[i].layer == LayerId::kNone ||
             std::abs(indexOf(places_[i].layer) - indexOf(layer)) <= layersApart;
    });
  }

  [[nodiscard]] const Box& extent() const { return hull_; }
  [[nodiscard]] std::vector<Box> boxes() const;

 private:
  std::span<const LayerBox> places_;
  Box hull_ = emptyBox();
  BoxIndex index_;
};

/// A rule on a layer looks at the cuts or the metal next to it, and no further.
inline constexpr int kLayersToMarker = 1;
inline constexpr int kLayersToShape = 2 * kLayersToMarker;

}  // namespace mikami
