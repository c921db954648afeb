#pragma once

#include <optional>
#include <vector>

#include "router/check/metal/box_index.hpp"
#include "router/check/metal/plate.hpp"

namespace mikami {

/// Plates of one layer. Of fixed ones, those of each polygon lie side by side.
struct PlateSet {
  static constexpr int32_t kNoPlates = -1;
  static constexpr int32_t kManyPlates = -2;

  Plates plates;
  /// A plate whose rules reach further than the layer's usual is indexed that much larger.
  BoxIndex index;
  /// By net, if known: the first of its plates, where those are few and side by side.
  std::vector<int32_t> firstOfNet;

  /// True if `test(position)` holds for a plate of the owner that touches the window.
  template <class Test>
  bool anyOwnTouching(int32_t owner, const Box& window, Test test) const {
    const auto holds = [&](int32_t i) { return touches(plates[i].box, window) && test(i); };
    const int32_t first = owner < std::ssize(firstOfNet) ? firstOfNet[owner] : kManyPlates;
    if (first == kNoPlates) return false;
    if (first == kManyPlates) {
      return index.anyTouching(window,
                               [&](int32_t i) { return plates[i].owner == owner && holds(i); });
    }
    for (int32_t i = first; i < std::ssize(plates) && plates[i].owner == owner; ++i) {
      if (holds(i)) return true;
    }
    return false;
  }

  template <class Test>
  bool anyTouching(const Box& window, Test test) const {
    return index.anyTouching(
        window, [&](int32_t i) { return touches(plates[i].box, window) && test(plates[i]); });
  }
};

/// The pins, obstructions and special wiring, merged without any routed shape.
using FixedMetal = IdVector<LayerId, PlateSet>;

/// The polygons that hold routed shapes, on one layer.
struct RoutedLayer {
  PlateSet merged;
  PlateSet later;  ///< Those that came after `merged` was indexed.
  /// For each fixed plate: whether one of these polygons has absorbed it.
  std::vector<uint8_t> isAbsorbed;
};
using RoutedMetal = IdVector<LayerId, RoutedLayer>;

/// What a rule may look at: all the metal of one layer, and what the fixed shapes make of it alone.
class LayerView {
 public:
  LayerView(const Design& design, const FixedMetal& fixed, const RoutedMetal& routed, LayerId id)
      : design_(design), fixed_(fixed), routed_(routed), id_(id) {}

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] LayerId id() const { return id_; }
  [[nodiscard]] const Layer& layer() const { return design_.tech.layers[id_]; }
  [[nodiscard]] const LayerRules& rules() const { return layer().rules; }

  [[nodiscard]] LayerView on(LayerId other) const { return {design_, fixed_, routed_, other}; }
  /// The next layer of the other type above (+1) or below (-1), if there is one.
  [[nodiscard]] std::optional<LayerView> next(int step) const {
    const auto& layers = design_.tech.layers;
    for (int32_t i = indexOf(id_) + step; 0 <= i && i < layers.count(); i += step) {
      const auto other = static_cast<LayerId>(i);
      if (layers[other].isCut != layer().isCut) return on(other);
    }
    return std::nullopt;
  }

  /// Calls `visit` for each plate that is indexed as touching the window.
  template <class Visit>
  void forEachNear(const Box& window, Visit visit) const {
    anyNear(window, [&](const Plate& plate) {
      visit(plate);
      return false;
    });
  }

  /// True if `test` holds for a plate that touches the window.
  template <class Test>
  bool anyPlate(const Box& window, Test test) const {
    return anyNear(window,
                   [&](const Plate& plate) { return touches(plate.box, window) && test(plate); });
  }

  template <class Visit>
  void forEachPlate(const Box& window, Visit visit) const {
    forEachNear(window, [&](const Plate& plate) {
      if (touches(plate.box, window)) visit(plate);
    });
  }

  /// As `anyPlate`, on the layer as it would be without routed shapes.
  template <class Test>
  bool anyFixedPlate(const Box& window, Test test) const {
    return fixed_[id_].anyTouching(window, test);
  }

  [[nodiscard]] bool isMetalOf(int32_t owner, const Box& box) const {
    return anyPlate(box, [&](const Plate& p) { return p.owner == owner && contains(p.box, box); });
  }
  [[nodiscard]] bool isFixedMetalOf(int32_t owner, const Box& box) const {
    return anyFixedPlate(box,
                         [&](const Plate& p) { return p.owner == owner && contains(p.box, box); });
  }

  /// The quadrants around the point that the owner's fixed metal fills; see `quadrantsFilled`.
  [[nodiscard]] uint8_t fixedQuadrants(int32_t owner, Point p) const {
    uint8_t filled = 0;
    anyFixedPlate(boxOf(p), [&](const Plate& plate) {
      if (plate.owner == owner) filled |= quadrantsFilled(plate.box, p);
      return false;
    });
    return filled;
  }

 private:
  template <class Test>
  bool anyNear(const Box& window, Test test) const {
    const RoutedLayer& routed = routed_[id_];
    const PlateSet& fixed = fixed_[id_];
    const auto anyOf = [&](const PlateSet& set, const uint8_t* isLeftOut) {
      return set.index.anyTouching(window, [&](int32_t i) {
        return (isLeftOut == nullptr || isLeftOut[i] == 0) && test(set.plates[i]);
      });
    };
    return anyOf(routed.merged, nullptr) ||
           (!routed.later.plates.empty() && anyOf(routed.later, nullptr)) ||
           anyOf(fixed, routed.isAbsorbed.data());
  }

  const Design& design_;
  const FixedMetal& fixed_;
  const RoutedMetal& routed_;
  LayerId id_;
};

}  // namespace mikami
