#pragma once

#include "router/grid/grid.hpp"

namespace mikami {

/// How far a pad, with the wire or patch that it must have, is taken to run beside a shape.
MIKAMI_HD inline Coord padRunLength(const FigureRules& rules, const GridLayer& layer,
                                    const Box& pad, const Box& other) {
  const Box shared = overlap(pad, other);
  if ((layer.isVertical ? shared.dy() : shared.dx()) <= 0) return shared.length();
  return std::max(shared.length(),
                  std::min(rules.minLength, layer.isVertical ? other.dy() : other.dx()));
}

/// The grid elements that would break a rule against one figure. It is walked in lines along the
/// figure's longer side, and only the cells near its ends are tested one by one.
template <class AnyFigure>
class Footprint {
 public:
  MIKAMI_HD Footprint(const Grid& grid, const AnyFigure& figure)
      : figure_(figure),
        rules_(grid.rulesOf(figure.layer)),
        layer_(grid.layers[rules_.gridLayer]),
        alongY_(figure.box.dy() > figure.box.dx()),
        zone_(grown(figure.box, reachOf(rules_, figure))),
        anyElement_(rules_.isCut ? layer_.up.cut.box
                                 : hull(grown(Box{}, layer_.halfWidth),
                                        hull(layer_.up.bottom.box, layer_.downPad.box))) {}

  /// Calls `visit(column, row, elements)` on this member's share of the cells, within the given
  /// columns and rows. What a cell gets does not depend on those limits.
  template <class Team, class Visit>
  MIKAMI_HD void forEachCell(const Team& team, IndexRange columns, IndexRange rows,
                             Visit visit) const {
    columns = common(columns, candidates(true));
    rows = common(rows, candidates(false));
    const IndexRange lines = alongY_ ? columns : rows;
    const IndexRange steps = alongY_ ? rows : columns;
    const IndexRange wholeMiddle = middleSteps();
    const IndexRange middle = common(wholeMiddle, steps);
    // One cell stands for the middle of its line, and is tested after those at the ends.
    const int ends = steps.size() - middle.size();
    const int perLine = ends + (middle.size() > 0 ? 1 : 0);
    const int count = lines.size() * perLine;
    const auto put = [&](int line, int step, Cell elements) {
      visit(alongY_ ? line : step, alongY_ ? step : line, elements);
    };
    MIKAMI_ROLLED
    for (int first = 0; first < count; first += team.size()) {
      const int k = first + team.lane();
      const int line = lines.first + k / perLine;
      const bool isMiddle = k % perLine == ends;
      const int offset = steps.first + k % perLine;
      const int step = isMiddle                ? wholeMiddle.first
                       : offset < middle.first ? offset
                                               : offset + middle.size();
      const Cell elements = k < count ? elementsAt(line, step) : 0;
      if (elements != 0 && !isMiddle) put(line, step, elements);
      if (middle.size() == 0) continue;
      team.forEachFlagged(elements != 0 && isMiddle, [&](int lane) {
        const Cell alike = team.from(lane, elements);
        const int its = team.from(lane, line);
        MIKAMI_ROLLED
        for (const int each : share(team, middle.first, middle.stop)) put(its, each, alike);
      });
    }
  }

 private:
  /// The steps so far from the figure's ends that all of a line's are alike. A cut has none, since
  /// a rule may measure from its centre, and the last step has no wire along the line.
  [[nodiscard]] MIKAMI_HD IndexRange middleSteps() const {
    if (rules_.isCut) return {};
    const Coord endZone = anyElement_.length() + (rules_.linksLineEnds ? rules_.routedReach : 0);
    const Box& b = figure_.box;
    const Axis& axis = alongY_ ? layer_.y : layer_.x;
    return common(
        axis.within((alongY_ ? b.ylo : b.xlo) + endZone, (alongY_ ? b.yhi : b.xhi) - endZone),
        {0, axis.count - 1});
  }

  [[nodiscard]] MIKAMI_HD Cell elementsAt(int line, int step) const {
    const int column = alongY_ ? line : step;
    const int row = alongY_ ? step : line;
    const Point at{layer_.x.at[column], layer_.y.at[row]};
    const Point next{layer_.x.at[std::min(column + 1, layer_.x.count - 1)],
                     layer_.y.at[std::min(row + 1, layer_.y.count - 1)]};
    Cell elements = 0;
    MIKAMI_ROLLED
    for (int e = 0; e < kElementCount; ++e) {
      const auto element = static_cast<Element>(e);
      if (hits(element, at, next - at)) elements |= cell::unit(element);
    }
    return elements;
  }

  /// The columns, or the rows, where an element may reach into the zone around the figure.
  [[nodiscard]] MIKAMI_HD IndexRange candidates(bool inX) const {
    const Box& b = anyElement_;
    const IndexRange range = inX ? layer_.x.within(zone_.xlo - b.xhi, zone_.xhi - b.xlo)
                                 : layer_.y.within(zone_.ylo - b.yhi, zone_.yhi - b.ylo);
    if (rules_.isCut || layer_.rateWithLandings(inX) == 0 || range.first == 0) return range;
    // A wire also enters the zone from the cell before it.
    const Axis& axis = inX ? layer_.x : layer_.y;
    const bool enters = range.first < axis.count &&
                        axis.at[range.first] + layer_.halfWidth >= (inX ? zone_.xlo : zone_.ylo);
    return {range.first - (enters ? 1 : 0), range.stop};
  }

  /// `toNext` leads to the next column and row; no wire starts at the last.
  [[nodiscard]] MIKAMI_HD bool hits(Element element, Point at, Point toNext) const {
    if (rules_.isCut && element != Element::kUp) return false;
    Figure own =
        moved(rules_.isCut ? layer_.up.cut : layer_.metalOf[static_cast<int>(element)], at);
    if (own.layer == LayerId::kNone) return false;
    if (element == Element::kEast) own.box.xhi += toNext.x;
    if (element == Element::kNorth) own.box.yhi += toNext.y;
    if ((element == Element::kEast && toNext.x == 0) ||
        (element == Element::kNorth && toNext.y == 0) || !touches(own.box, zone_)) {
      return false;
    }
    // A step of wire beside the figure may be part of a wire that runs its whole length, and a
    // pad is part of metal that has the minimum area.
    const Box shared = overlap(own.box, figure_.box);
    Coord runLength = shared.length();
    if (element >= Element::kUp) runLength = padRunLength(rules_, layer_, own.box, figure_.box);
    if (element == Element::kEast && shared.dx() > 0) runLength = figure_.box.dx();
    if (element == Element::kNorth && shared.dy() > 0) runLength = figure_.box.dy();
    return clash(rules_, figure_, own, runLength);
  }

  const AnyFigure& figure_;
  const FigureRules& rules_;
  const GridLayer& layer_;
  bool alongY_;
  Box zone_;
  Box anyElement_;  ///< Around its cell, less the length of a step.
};

/// Calls `change(word, elements)` on every cell of the grid in the figure's footprint.
template <class Team, class AnyFigure, class Change>
MIKAMI_HD void stampGrid(const Team& team, const Grid& grid, const AnyFigure& figure,
                         Change change) {
  const int index = grid.rulesOf(figure.layer).gridLayer;
  if (index < 0) return;
  const GridLayer& layer = grid.layers[index];
  IndexRange columns{0, layer.x.count};
  IndexRange rows{0, layer.y.count};
  if (team.groupCount() > 1) {
    // Each group takes a stretch of the figure, and the outer ones what lies beyond its ends.
    const Box& box = figure.box;
    const bool isTall = box.dy() > box.dx();
    const IndexRange along =
        isTall ? layer.y.within(box.ylo, box.yhi) : layer.x.within(box.xlo, box.xhi);
    const int length = along.size() / team.groupCount();
    IndexRange& own = isTall ? rows : columns;
    const int number = team.groupIndex();
    if (number > 0) own.first = along.first + number * length;
    if (number + 1 < team.groupCount()) own.stop = along.first + (number + 1) * length;
  }
  Footprint(grid, figure)
      .forEachCell(team.group(), columns, rows, [&](int column, int row, Cell elements) {
        change(grid.cells[layer.cellIndex(column, row)], elements);
      });
}

}  // namespace mikami
