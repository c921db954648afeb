#pragma once

#include <array>

#include "router/grid/figure.hpp"
#include "router/rules/basic_rules.hpp"
#include "router/rules/metal_rules.hpp"

// The design rules as negotiation applies them: between two figures, and erring on the safe side.

namespace mikami {

/// What negotiation knows of a routing or cut layer.
struct FigureRules {
  static constexpr int kMostKeepOuts = 4;  // Further ones are left to the exact checker.

  BasicRules basic;  ///< Its minimum area covers the minimum size too.
  bool isCut = false;
  int16_t gridLayer = -1;  ///< For a cut, the grid layer below it; -1 outside the grid.
  Coord routedReach = 0;   ///< The largest distance that a routed figure asks of another.
  Coord minLength = 0;     ///< Of a default wire that has the minimum area.
  Coord cornerSpacing = 0;
  Coord cornerExemptWidth = 0;  ///< Narrower figures need no corner spacing.
  int32_t keepOutCount = 0;
  std::array<KeepOutRule, kMostKeepOuts> keepOuts{};
  /// A rule reaches from a line end to the next track, so it is not one of distance alone.
  bool linksLineEnds = false;

  [[nodiscard]] MIKAMI_HD bool hasEndRules() const {
    return basic.endOfLineCount + keepOutCount + cornerSpacing > 0;
  }
};

/// The largest distance at which this figure and a default one can break a rule.
template <class AnyFigure>
MIKAMI_HD Coord reachOf(const FigureRules& rules, const AnyFigure& figure) {
  const Coord asked = requiredSpacing(rules.basic, figure.ruleWidth(), kMaxCoord);
  return std::max(std::max(rules.routedReach, figure.clearance),
                  std::max(asked, figure.ownSpacing()));
}

/// The figure mirrored so that the given side is its east one.
MIKAMI_HD inline Figure facingEast(Figure f, uint8_t which) {
  if ((which & side::kVerticalEnds) != 0) {
    const auto swapped = [](uint8_t s) { return static_cast<uint8_t>((s >> 2U | s << 2U) & 15U); };
    f = {{f.box.ylo, f.box.xlo, f.box.yhi, f.box.xhi}, f.layer, swapped(f.ends), swapped(f.bare)};
  }
  if ((which & (side::kWest | side::kSouth)) != 0) {
    const auto swapped = [](uint8_t s) {
      return static_cast<uint8_t>((s & side::kVerticalEnds) | (s & 1U) << 1U | (s & 2U) >> 1U);
    };
    f = {{-f.box.xhi, f.box.ylo, -f.box.xlo, f.box.yhi}, f.layer, swapped(f.ends), swapped(f.bare)};
  }
  return f;
}

MIKAMI_HD inline bool hasCornerIn(const Figure& figure, const Box& area) {
  const Box& b = figure.box;
  const auto inside = [&](uint8_t which, Coord at, Coord low, Coord high) {
    return (figure.bare & which) != 0 && low < at && at < high;
  };
  return (inside(side::kWest, b.xlo, area.xlo, area.xhi) ||
          inside(side::kEast, b.xhi, area.xlo, area.xhi)) &&
         (inside(side::kSouth, b.ylo, area.ylo, area.yhi) ||
          inside(side::kNorth, b.yhi, area.ylo, area.yhi));
}

/// True if `other` crowds the east end of `line`. A rule that needs a parallel edge is applied
/// without one, since a neighbour may arrive at any time.
MIKAMI_HD inline bool crowdsEastEnd(const FigureRules& rules, const Box& line,
                                    const Figure& other) {
  const Box tip{line.xhi, line.ylo, line.xhi, line.yhi};
  const bool isAhead = other.box.xlo >= tip.xlo &&
                       ((other.bare & side::kWest) != 0 || overlap(tip, other.box).dy() > 0);
  MIKAMI_ROLLED
  for (int i = 0; isAhead && i < rules.basic.endOfLineCount; ++i) {
    const EndOfLineRule& rule = rules.basic.endOfLines[i];
    const Coord space = std::max(rule.space, rule.endToEndSpace);
    if (tip.dy() < rule.width && intersects(grown(tip, space, rule.within), other.box)) return true;
  }
  MIKAMI_ROLLED
  for (int i = 0; i < rules.keepOutCount; ++i) {
    const KeepOutRule& rule = rules.keepOuts[i];
    const Box area{tip.xlo - rule.backward, tip.ylo - rule.side, tip.xhi + rule.forward,
                   tip.yhi + rule.side};
    if (tip.dy() >= rule.width) continue;
    if (rule.isCornerOnly ? hasCornerIn(other, area) : intersects(area, other.box)) return true;
  }
  return false;
}

MIKAMI_HD inline bool crowdsLineEnd(const FigureRules& rules, const Figure& line,
                                    const Figure& other) {
  MIKAMI_ROLLED
  for (uint8_t which = side::kWest; which <= side::kNorth; which *= 2) {
    if ((line.ends & which) != 0 &&
        crowdsEastEnd(rules, facingEast(line, which).box, facingEast(other, which))) {
      return true;
    }
  }
  return false;
}

MIKAMI_HD inline bool cornersAreClose(const FigureRules& rules, const Figure& a, const Figure& b) {
  if (parallelRunLength(a.box, b.box) > 0 ||
      between(a.box, b.box).length() >= rules.cornerSpacing) {
    return false;
  }
  const int corner = (b.box.xlo >= a.box.xhi ? side::kEast : side::kWest) |
                     (b.box.ylo >= a.box.yhi ? side::kNorth : side::kSouth);
  const int opposite = side::kAll & ~corner;
  return (a.bare & corner) == corner && (b.bare & opposite) == opposite;
}

/// True if two figures that do not touch break a rule on line ends or corners.
MIKAMI_HD inline bool endsClash(const FigureRules& rules, const Figure& a, const Figure& b) {
  if (!rules.hasEndRules() || between(a.box, b.box).length() >= rules.routedReach) return false;
  return (std::min(a.box.width(), b.box.width()) >= rules.cornerExemptWidth &&
          cornersAreClose(rules, a, b)) ||
         crowdsLineEnd(rules, a, b) || crowdsLineEnd(rules, b, a);
}

/// True if two figures of different nets are too close. `runLength` is how far they are taken to
/// run side by side.
template <class AnyFigure>
MIKAMI_HD bool tooClose(const FigureRules& rules, const AnyFigure& a, const Figure& b,
                        Coord runLength) {
  if (touches(a.box, b.box)) return true;
  if (a.ownSpacing() >= 0) return closerThan(a.box, b.box, a.ownSpacing());
  if (rules.isCut) {
    return closerThan(a.box, b.box, rules.basic.spacing) ||
           centresCloserThan(a.box, b.box, rules.basic.centreSpacing);
  }
  const Coord space =
      requiredSpacing(rules.basic, std::max(a.ruleWidth(), b.ruleWidth()), runLength);
  return closerThan(a.box, b.box, std::max(space, std::max(a.clearance, b.clearance)));
}

/// True if two figures of different nets, on one layer, break a rule.
template <class AnyFigure>
MIKAMI_HD bool clash(const FigureRules& rules, const AnyFigure& a, const Figure& b,
                     Coord runLength) {
  return tooClose(rules, a, b, runLength) || (a.heedsEnds() && endsClash(rules, a, b));
}

template <class AnyFigure>
MIKAMI_HD bool clash(const FigureRules& rules, const AnyFigure& a, const Figure& b) {
  return clash(rules, a, b, parallelRunLength(a.box, b.box));
}

/// True if two figures of one net are too close, unless more of its metal fills the gap.
MIKAMI_HD inline bool tooCloseWithinNet(const FigureRules& rules, const Figure& a,
                                        const Figure& b) {
  if (rules.isCut) return tooClose(rules, a, b, 0);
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

}  // namespace mikami
