#include <optional>

#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// The part of the plate's outline that lies inside the window and faces its left side. Window and
/// result are in the plane that is turned to `side`.
std::optional<Box> edgeFacing(const LayerView& view, Side side, const Box& window,
                              const Plate& plate) {
  const Box box = facing(side, plate.box);
  if (!intersects(box, window) || box.xlo <= window.xlo) return std::nullopt;
  const Box edge = leftEdge(overlap(box, window));
  const Box justBefore{edge.xlo - 1, edge.ylo, edge.xhi, edge.yhi};
  if (view.isMetalOf(plate.owner, restored(side, justBefore))) return std::nullopt;
  return edge;
}

/// How many sides of the line end have a parallel edge nearby.
int crowdedSides(const LayerView& view, const EndOfLineRule& rule, Side side, const Box& tip) {
  const Coord back = tip.xlo - rule.parallelWithin;
  const Coord ahead = tip.xlo + rule.within;
  const auto hasEdge = [&](const Box& window, int quarters) {
    const Side outward = turned(side, quarters);
    const Box place = restored(side, window);
    return view.anyPlate(place, [&](const Plate& plate) {
      return edgeFacing(view, outward, facing(outward, place), plate).has_value();
    });
  };
  return static_cast<int>(hasEdge({back, tip.yhi, ahead, tip.yhi + rule.parallelSpace}, 1)) +
         static_cast<int>(hasEdge({back, tip.ylo - rule.parallelSpace, ahead, tip.ylo}, -1));
}

/// The gap between this end of `line` and `other`, if it is too small.
std::optional<Box> shortGap(const LayerView& view, const EndOfLineRule& rule, const Plate& line,
                            Side side, const Plate& other) {
  if (!line.isLineEnd(side, rule.width) || line.kind == ShapeKind::kBlockage) return std::nullopt;
  const Box tip = rightEdge(facing(side, line.box));
  const bool isEndToEnd = rule.endToEndSpace > 0 && other.isLineEnd(opposite(side), rule.width);
  const Coord space = isEndToEnd ? rule.endToEndSpace : rule.space;
  const Box window{tip.xlo, tip.ylo - rule.within, tip.xlo + space, tip.yhi + rule.within};
  const std::optional<Box> edge = edgeFacing(view, side, window, other);
  if (!edge) return std::nullopt;
  if (view.isFixedMetalOf(line.owner, restored(side, tip)) &&
      view.isFixedMetalOf(other.owner, restored(side, *edge))) {
    return std::nullopt;
  }
  if (rule.parallelEdges > 0 && crowdedSides(view, rule, side, tip) < rule.parallelEdges) {
    return std::nullopt;
  }
  return restored(side, between(tip, *edge));
}

}  // namespace

void checkEndOfLine(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  const BasicRules& rules = view.rules().basic;
  for (const EndOfLineRule& rule : std::span(rules.endOfLines).first(rules.endOfLineCount)) {
    for (const Side side : kSides) {
      for (const auto& gap : {shortGap(view, rule, a, side, b), shortGap(view, rule, b, side, a)}) {
        if (gap) markers.add(ViolationKind::kEndOfLine, *gap, a, b);
      }
    }
  }
}

}  // namespace mikami
