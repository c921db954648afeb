#pragma once

#include <span>
#include <vector>

#include "router/grid/grid_plan.hpp"
#include "router/search/window.hpp"

namespace mikami {

/// A grid of squares of many tracks, on the same layers as the routing grid. Each cell counts the
/// free tracks that cross it and the wires that are expected on them.
class CoarseGrid {
 public:
  CoarseGrid(const GridPlan& fine, std::span<const Obstacle> obstacles, int64_t terminalCount);

  [[nodiscard]] const GridPlan& plan() const { return plan_; }
  [[nodiscard]] Coord side() const { return side_; }
  [[nodiscard]] Place placeOf(int layer, Point at) const;
  [[nodiscard]] Point pointOf(Place place) const;

  /// Expects a short connection anywhere in the box between its ends. Threads may share the calls.
  void expectLocal(Point from, Point to);
  /// Lays what `expectLocal` gathered on the lowest layers that have room.
  void settleLocal();
  /// Adds or removes the wires of paths, each given by its corners.
  void load(std::span<const std::span<const Place>> paths, int wires);

  /// The number of the path's steps that have more wires than tracks; with `onlyWays`, of those
  /// where no other layer could take the rest, as over a macro.
  [[nodiscard]] int overfullSteps(std::span<const Place> corners, bool onlyWays) const;
  [[nodiscard]] int stepsWithoutTracks(std::span<const Place> corners) const;
  [[nodiscard]] bool isOnlyWay(Place place) const { return isOnlyWay_[indexOf(place)]; }
  /// Makes the cells that have too many wires dearer for good.
  void blameOverfull();

  /// The cells of a row as a search reads them: the history tells how crowded one is, the pressure
  /// that it is full, and the flaws how often it was too full.
  [[nodiscard]] const Cell* wordsFrom(Place place) const { return words_.data() + indexOf(place); }

 private:
  /// Demand and capacity count tracks in this many parts.
  static constexpr int kParts = 64;

  [[nodiscard]] size_t indexOf(Place place) const {
    return (static_cast<size_t>(place.layer) * rows_ + place.row) * columns_ + place.column;
  }
  [[nodiscard]] std::vector<uint32_t> blockedStrips(const GridPlan& fine,
                                                    std::span<const Obstacle> obstacles) const;
  template <class Visit>
  void forEachStep(std::span<const Place> corners, Visit visit) const;
  void updateWord(size_t i);
  void markOnlyWays();
  void countFreeTracks(const GridPlan& fine, std::span<const uint32_t> blocked);

  Point origin_;
  Coord side_;
  int columns_;
  int rows_;
  GridPlan plan_;
  std::vector<int32_t> capacity_;
  std::vector<int32_t> demand_;
  std::vector<Cell> words_;
  std::vector<bool> isOnlyWay_;  ///< No other layer has a track this way through the square.
  std::vector<Point> local_;     ///< By row and column: horizontal and vertical demand.
};

}  // namespace mikami
