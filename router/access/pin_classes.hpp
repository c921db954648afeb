#pragma once

#include <vector>

#include "router/access/access_finder.hpp"
#include "router/access/shape_index.hpp"

namespace mikami {

/// The access points of a pin or a wire: those of a class, moved to an instance, and its own.
struct PointRun {
  std::span<const AccessPoint> ofClass;
  Point offset;
  std::vector<AccessPoint> own;
  InstanceId instance = InstanceId::kNone;

  [[nodiscard]] size_t size() const { return ofClass.size() + own.size(); }
  /// Returns the end of what it wrote.
  AccessPoint* writeTo(AccessPoint* next) const;
  void appendTo(std::vector<AccessPoint>& points) const {
    points.resize(points.size() + size());
    writeTo(points.data() + points.size() - size());
  }
};

/// The access points of pins. Instances of one macro, with the same orientation, tracks and power
/// wiring around them, form a class, which is worked out once.
class PinClasses {
 public:
  /// There is a finder for each thread.
  PinClasses(const Design& design, const ShapeIndex& shapes, const GridPlan& plan,
             std::span<const ViaFigures> vias, std::span<const FigureRules> rules,
             std::span<AccessFinder> finders);

  /// `finder` serves the pins that their class does not. The run lasts as long as the classes.
  [[nodiscard]] PointRun pointsOf(PinRef pin, AccessFinder& finder) const;

 private:
  /// A pin of one instance of a class, whose access points the others take over.
  struct Model {
    PinRef pin;
    std::vector<AccessPoint> points;
    bool reachesFar = false;
    bool mayBeHemmedIn = false;  ///< Fewer than two of its vias are out of any neighbour's reach.
  };

  /// What a pin is solved against: what its class has in common, its true neighbours too, or also
  /// the power wiring as far as a lead may run.
  enum class View : uint8_t { kClass, kNeighbours, kFar };

  [[nodiscard]] bool hasClass(PinRef pin) const;
  [[nodiscard]] std::vector<Coord> keyOf(InstanceId id) const;
  [[nodiscard]] std::vector<Shape> surroundings(const Box& box, LayerId pinLayer,
                                                int pitches) const;
  [[nodiscard]] std::vector<AccessPoint> solve(PinRef pin, View view, AccessFinder& finder) const;
  void solve(Model& model, AccessFinder& finder) const;
  /// True if `test(figure, zone)` holds for a figure on the pin whose rules reach out of the
  /// outline.
  template <class Test>
  bool anyExposed(const AccessPoint& point, const Box& outline, Test test) const;
  [[nodiscard]] bool isHemmedIn(const PointRun& run) const;
  /// Calls `visit(pin, place)` on the nets' pins that have a class, the last places first.
  template <class Visit>
  void shareOutPins(Visit visit) const;
  void classify();
  void chooseModels();

  const Design& design_;
  const ShapeIndex& shapes_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  std::span<const FigureRules> rules_;
  IdVector<InstanceId, int32_t> firstModel_;
  std::vector<Model> models_;
};

}  // namespace mikami
