#pragma once

#include <span>
#include <vector>

#include "router/access/access_point.hpp"
#include "router/grid/grid_plan.hpp"
#include "router/model/shapes.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {

/// Lists and prices the ways into a pin, whether they are legal or not.
class AccessProposer {
 public:
  /// How far from the pin candidates may lie. Each takes in those before it.
  enum class Reach : uint8_t { kNearestTracks, kNextTracks, kOverhang, kFar };

  AccessProposer(const Design& design, const GridPlan& plan, std::span<const ViaFigures> vias);

  void setPin(std::span<const Shape> pin);
  /// The pin's maximal rectangles.
  [[nodiscard]] std::span<const LayerBox> rects() const { return rects_; }
  /// The cheapest first. They last until the next call.
  std::span<AccessPoint> propose(Reach reach);
  [[nodiscard]] bool mayHaveLeads() const { return reach_ >= Reach::kOverhang; }

 private:
  void sortByPrice();
  void proposeVias(const LayerBox& rect);
  void proposeVia(const LayerBox& rect, AccessPoint access);
  void proposeLeads(const LayerBox& rect, AccessPoint access);
  void proposeCells(AccessPoint access);
  void proposeStubs(const LayerBox& rect, int layer);
  void proposeStubsAlong(const Box& rect, int layer, bool alongX);
  Coord describePinPad(const Figure& pad, AccessPoint& access) const;
  [[nodiscard]] Coord stubPrice(const AccessPoint& access) const;

  const Design& design_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  Coord step_;
  Coord pitch_;
  Reach reach_ = Reach::kNearestTracks;
  std::vector<LayerBox> rects_;
  RawVector<AccessPoint> candidates_;
  RawVector<AccessPoint> sorted_;
};

}  // namespace mikami
