#pragma once

#include <span>
#include <vector>

#include "router/access/access_proposer.hpp"
#include "router/check/scene_checker.hpp"
#include "router/grid/grid_plan.hpp"

namespace mikami {

/// Picks the access points of one pin at a time from those proposed. Each thread needs its own.
class AccessFinder {
 public:
  /// Shapes further from a pin than this cannot matter even to its longest lead or stub.
  static constexpr int kFarSceneInPitches = 24;

  /// `vias` holds the vias of each pair of layers together, the best first.
  AccessFinder(const Design& design, const GridPlan& plan, std::span<const ViaFigures> vias,
               std::span<const FigureRules> rules);

  /// The best legal ways into `pin`, the cheapest first. `scene` is the pin's shapes together with
  /// those that it must keep its distance from.
  std::vector<AccessPoint> find(std::span<const Shape> pin, std::span<const Shape> scene);

 private:
  struct Nearby {
    Shape shape;
    Box zone;                ///< That its rules reach.
    bool shortsPin = false;  ///< In the input already.
  };

  enum class Shorts : uint8_t { kNone, kToPower };

  void priceBareStubs(std::vector<AccessPoint>& found);
  void takeLeastFaulty(std::vector<AccessPoint>& found, Shorts allowed);
  void takeLastResorts(std::vector<AccessPoint>& found);
  void gatherNearby(std::span<const Shape> scene, int pitches);
  template <class Same, class Test>
  void takeBest(std::vector<AccessPoint>& found, Same isSame, Test isGood) const;
  [[nodiscard]] bool isOnPin(const LayerBox& place) const;
  [[nodiscard]] bool staysInDie(const Figure& figure) const;
  [[nodiscard]] bool gatherTrial(const AccessPoint& access, const Figure& wire,
                                 Shorts allowed = Shorts::kNone);
  [[nodiscard]] bool leadsOn(const AccessPoint& access);
  [[nodiscard]] bool isLegal(const AccessPoint& access, const Figure& wire = {});

  const Design& design_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  std::span<const FigureRules> rules_;
  Coord step_;
  Coord pitch_;
  AccessProposer proposer_;
  SceneChecker checker_;
  int32_t owner_ = 0;
  std::span<AccessPoint> candidates_;
  std::vector<Nearby> nearby_;
  std::vector<Shape> trial_;
};

/// One for each OpenMP thread. They share their verdicts.
std::vector<AccessFinder> finderForEachThread(const Design& design, const GridPlan& plan,
                                              std::span<const ViaFigures> vias,
                                              std::span<const FigureRules> rules);

}  // namespace mikami
