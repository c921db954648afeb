#pragma once

#include <vector>

#include "router/access/access_finder.hpp"
#include "router/access/shape_index.hpp"

namespace mikami {

/// The access points of pins. Instances of one macro, with the same orientation, tracks and power
/// wiring around them, form a class, which is worked out once.
class PinClasses {
 public:
  PinClasses(const Design& design, const ShapeIndex& shapes, const GridPlan& plan,
             std::span<const ViaFigures> vias, std::span<const FigureRules> rules);

  /// Appends the access points of one of the net's pins. `finder` serves those that their class
  /// does not.
  void appendPoints(PinRef pin, AccessFinder& finder, std::vector<AccessPoint>& points) const;

 private:
  /// A pin of one instance of a class, whose access points the others take over.
  struct Model {
    PinRef pin;
    std::vector<AccessPoint> points;
  };

  /// What a pin is solved against: what its class has in common, its true neighbours too, or also
  /// the power wiring as far as a lead may run.
  enum class View : uint8_t { kClass, kNeighbours, kFar };

  [[nodiscard]] bool hasClass(PinRef pin) const;
  [[nodiscard]] std::vector<Coord> keyOf(InstanceId id) const;
  [[nodiscard]] std::vector<Shape> surroundings(const Box& box, LayerId pinLayer,
                                                int pitches) const;
  [[nodiscard]] std::vector<AccessPoint> solve(PinRef pin, View view, AccessFinder& finder) const;
  [[nodiscard]] bool isHemmedIn(std::span<const AccessPoint> points, InstanceId instance) const;
  void classify();

  const Design& design_;
  const ShapeIndex& shapes_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  std::span<const FigureRules> rules_;
  IdVector<InstanceId, int32_t> firstModel_;
  std::vector<Model> models_;
};

}  // namespace mikami
