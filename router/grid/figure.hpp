#pragma once

#include <cstdint>

#include "router/model/geometry.hpp"
#include "router/model/ids.hpp"

namespace mikami {

/// The sides of a rectangle, as bits.
namespace side {
inline constexpr uint8_t kWest = 1;
inline constexpr uint8_t kEast = 2;
inline constexpr uint8_t kSouth = 4;
inline constexpr uint8_t kNorth = 8;
inline constexpr uint8_t kHorizontalEnds = kWest | kEast;
inline constexpr uint8_t kVerticalEnds = kSouth | kNorth;
inline constexpr uint8_t kAll = kHorizontalEnds | kVerticalEnds;

/// The sides of `box` that `other`, which touches it, runs past.
MIKAMI_HD constexpr uint8_t passedBy(const Box& other, const Box& box) {
  const Box shared = overlap(other, box);
  const int inX = (other.xlo < box.xlo ? kWest : 0) | (other.xhi > box.xhi ? kEast : 0);
  const int inY = (other.ylo < box.ylo ? kSouth : 0) | (other.yhi > box.yhi ? kNorth : 0);
  return static_cast<uint8_t>((shared.dy() > 0 ? inX : 0) | (shared.dx() > 0 ? inY : 0));
}
}  // namespace side

/// A rectangle as negotiation sees it: by itself, not merged with the metal that it touches.
struct Figure {
  Box box;
  LayerId layer = LayerId::kNone;
  uint8_t ends = side::kAll;  ///< The sides that may be line ends.
  uint8_t bare = side::kAll;  ///< The sides that may lie on the outline of the metal.
  Coord clearance = 0;        ///< What a non-default rule asks of other nets; 0 under none.

  /// As `bare`: the figure is no metal, and only reserves room.
  static constexpr uint8_t kRoomOnly = 16;

  [[nodiscard]] MIKAMI_HD bool isMetal() const { return bare != kRoomOnly; }
  [[nodiscard]] MIKAMI_HD Coord ruleWidth() const { return box.width(); }
  [[nodiscard]] MIKAMI_HD static Coord ownSpacing() { return -1; }
  [[nodiscard]] MIKAMI_HD static bool heedsEnds() { return true; }

  friend constexpr bool operator==(const Figure&, const Figure&) = default;
};

MIKAMI_HD inline Figure moved(Figure figure, Point by) {
  figure.box = moved(figure.box, by);
  return figure;
}

/// The figure with more metal beyond these sides.
MIKAMI_HD inline Figure buried(Figure figure, uint8_t sides) {
  figure.ends &= ~sides;
  figure.bare &= ~sides;
  return figure;
}

/// A fixed shape.
struct Obstacle : Figure {
  Coord width = 0;     ///< The width that spacing rules take it to have.
  Coord spacing = -1;  ///< Replaces the layer's rules; -1 if they apply.
  NetId net = NetId::kNone;
  InstanceId instance = InstanceId::kNone;
  bool isDistanceOnly = false;  ///< Leaves out the rules on line ends and corners.
  bool isSoft = false;          ///< A wire that could be moved later: crossing it is a last resort.

  [[nodiscard]] MIKAMI_HD Coord ruleWidth() const { return width; }
  [[nodiscard]] MIKAMI_HD Coord ownSpacing() const { return spacing; }
  [[nodiscard]] MIKAMI_HD bool heedsEnds() const { return spacing < 0 && !isDistanceOnly; }
};

/// A via as three rectangles around the origin.
struct ViaFigures {
  ViaId via = ViaId::kNone;
  Figure bottom;
  Figure cut;
  Figure top;
};

}  // namespace mikami
