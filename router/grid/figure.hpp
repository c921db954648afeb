#pragma once

#include <cstdint>

#include "router/model/geometry.hpp"
#include "router/model/ids.hpp"
#include "router/rules/basic_rules.hpp"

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
}  // namespace side

/// A rectangle as negotiation sees it: by itself, not merged with the metal that it touches.
struct Figure {
  Box box;
  LayerId layer = LayerId::kNone;
  uint8_t ends = side::kAll;  ///< The sides that may be line ends.

  [[nodiscard]] MIKAMI_HD Coord ruleWidth() const { return box.width(); }
  [[nodiscard]] MIKAMI_HD static Coord ownSpacing() { return -1; }
};

/// A fixed shape.
struct Obstacle : Figure {
  Coord width = 0;     ///< The width that spacing rules take it to have.
  Coord spacing = -1;  ///< Replaces the layer's rules; -1 if they apply.
  NetId net = NetId::kNone;
  InstanceId instance = InstanceId::kNone;

  [[nodiscard]] MIKAMI_HD Coord ruleWidth() const { return width; }
  [[nodiscard]] MIKAMI_HD Coord ownSpacing() const { return spacing; }
};

/// What negotiation knows of a routing or cut layer.
struct FigureRules {
  BasicRules basic;
  bool isCut = false;
  int16_t gridLayer = -1;  ///< For a cut, the grid layer below it; -1 outside the grid.
  Coord routedReach = 0;   ///< The largest distance that a routed figure asks of another.
};

/// The largest distance at which this figure and a routed one can break a rule.
template <class AnyFigure>
MIKAMI_HD Coord reachOf(const FigureRules& rules, const AnyFigure& figure) {
  const Coord asked = requiredSpacing(rules.basic, figure.ruleWidth(), kMaxCoord);
  return std::max(rules.routedReach, std::max(asked, figure.ownSpacing()));
}

/// True if `other` lies in front of a line end of `figure`. A rule that needs a parallel edge
/// is applied without one, since a neighbour may arrive at any time.
MIKAMI_HD inline bool crowdsLineEnd(const BasicRules& rules, const Figure& figure,
                                    const Box& other) {
  const Box& b = figure.box;
  for (int i = 0; i < rules.endOfLineCount; ++i) {
    const EndOfLineRule& rule = rules.endOfLines[i];
    if (b.dy() < rule.width && intersects(grown(b, rule.space, rule.within), other)) {
      if ((figure.ends & side::kWest) != 0 && other.xhi <= b.xlo) return true;
      if ((figure.ends & side::kEast) != 0 && other.xlo >= b.xhi) return true;
    }
    if (b.dx() < rule.width && intersects(grown(b, rule.within, rule.space), other)) {
      if ((figure.ends & side::kSouth) != 0 && other.yhi <= b.ylo) return true;
      if ((figure.ends & side::kNorth) != 0 && other.ylo >= b.yhi) return true;
    }
  }
  return false;
}

/// True if two figures of different nets, on one layer, break a rule. `runLength` is how far they
/// are taken to run side by side.
template <class AnyFigure>
MIKAMI_HD bool clash(const FigureRules& rules, const AnyFigure& a, const Figure& b,
                     Coord runLength) {
  if (touches(a.box, b.box)) return true;
  if (a.ownSpacing() >= 0) return closerThan(a.box, b.box, a.ownSpacing());
  if (rules.isCut) {
    return closerThan(a.box, b.box, rules.basic.spacing) ||
           centresCloserThan(a.box, b.box, rules.basic.centreSpacing);
  }
  const Coord width = std::max(a.ruleWidth(), b.ruleWidth());
  return closerThan(a.box, b.box, requiredSpacing(rules.basic, width, runLength)) ||
         crowdsLineEnd(rules.basic, a, b.box) || crowdsLineEnd(rules.basic, b, a.box);
}

template <class AnyFigure>
MIKAMI_HD bool clash(const FigureRules& rules, const AnyFigure& a, const Figure& b) {
  return clash(rules, a, b, parallelRunLength(a.box, b.box));
}

/// True if two figures of one net are too close, unless more of its metal fills the gap.
MIKAMI_HD inline bool clashWithinNet(const FigureRules& rules, const Figure& a, const Figure& b) {
  if (rules.isCut) return !(a.box == b.box) && clash(rules, a, b);
  if (touches(a.box, b.box)) return false;
  const Coord width = std::max(a.ruleWidth(), b.ruleWidth());
  Coord space = requiredSpacing(rules.basic, width, parallelRunLength(a.box, b.box));
  if (rules.basic.sameNetSpacing >= 0) space = std::min(space, rules.basic.sameNetSpacing);
  return closerThan(a.box, b.box, space);
}

/// True if `filler` closes the gap between two figures of its net.
MIKAMI_HD inline bool closesGap(const Box& filler, const Box& a, const Box& b) {
  const Box gap = between(a, b);
  if (parallelRunLength(a, b) > 0) return contains(filler, gap);
  // Between two corners, metal that borders the gap makes an inner corner of it.
  return touches(filler, gap) && overlap(filler, gap).length() > 0;
}

/// The figure of a wire with its half-width ends.
MIKAMI_HD inline Figure wireFigure(LayerId layer, Point from, Point to, Coord halfWidth) {
  return {grown(boxOf(from, to), halfWidth), layer,
          from.x == to.x ? side::kVerticalEnds : side::kHorizontalEnds};
}

/// A via as three rectangles around the origin.
struct ViaFigures {
  ViaId via = ViaId::kNone;
  Figure bottom;
  Figure cut;
  Figure top;
};

MIKAMI_HD inline Figure moved(const Figure& figure, Point by) {
  return {moved(figure.box, by), figure.layer, figure.ends};
}

}  // namespace mikami
