#pragma once

#include <array>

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
        zone_(grown(figure.box, reachOf(rules_, figure))) {}

  /// Calls `visit(column, row, elements)` on this member's share of the cells, within the given
  /// columns and rows. What a cell gets does not depend on those limits.
  template <class Team, class Visit>
  MIKAMI_HD void forEachCell(const Team& team, IndexRange columns, IndexRange rows,
                             Visit visit) const {
    AllCandidates candidates{};
    IndexRange lines{kMaxCoord, 0};
    IndexRange steps{kMaxCoord, 0};
    for (int e = 0; e < kElementCount; ++e) {
      candidates[e] = candidatesFor(static_cast<Element>(e));
      lines = joined(lines, candidates[e].lines);
      steps = joined(steps, candidates[e].steps);
    }
    lines = common(lines, alongY_ ? columns : rows);
    steps = common(steps, alongY_ ? rows : columns);
    const auto put = [&](int line, int step, Cell elements) {
      visit(alongY_ ? line : step, alongY_ ? step : line, elements);
    };
    const IndexRange wholeMiddle = middleSteps();
    const IndexRange middle = common(wholeMiddle, steps);
    const int ends = steps.size() - middle.size();
    for (const int k : share(team, lines.size() * ends)) {
      const int line = lines.first + k / ends;
      const int offset = steps.first + k % ends;
      const int step = offset < middle.first ? offset : offset + middle.size();
      const Cell elements = elementsAt(candidates, line, step);
      if (elements != 0) put(line, step, elements);
    }
    for (int line = lines.first; line < lines.stop && middle.size() > 0; ++line) {
      const Cell elements = elementsAt(candidates, line, wholeMiddle.first);
      if (elements == 0) continue;
      for (const int step : share(team, middle.first, middle.stop)) put(line, step, elements);
    }
  }

 private:
  struct Candidates {
    Figure around;
    IndexRange lines;
    IndexRange steps;
  };
  using AllCandidates = std::array<Candidates, kElementCount>;

  /// The steps so far from the figure's ends that all of a line's are alike. A cut has none, since
  /// a rule may measure from its centre, and the last step has no wire along the line.
  [[nodiscard]] MIKAMI_HD IndexRange middleSteps() const {
    if (rules_.isCut) return {};
    const Box element =
        hull(grown(Box{}, layer_.halfWidth), hull(layer_.up.bottom.box, layer_.downPad.box));
    const Coord endZone = element.length() + (rules_.linksLineEnds ? rules_.routedReach : 0);
    const Box& b = figure_.box;
    const Axis& axis = alongY_ ? layer_.y : layer_.x;
    return common(
        axis.within((alongY_ ? b.ylo : b.xlo) + endZone, (alongY_ ? b.yhi : b.xhi) - endZone),
        {0, axis.count - 1});
  }

  [[nodiscard]] MIKAMI_HD Cell elementsAt(const AllCandidates& all, int line, int step) const {
    Cell elements = 0;
    for (int e = 0; e < kElementCount; ++e) {
      const auto element = static_cast<Element>(e);
      if (all[e].lines.holds(line) && all[e].steps.holds(step) &&
          hits(element, all[e].around, line, step)) {
        elements |= cell::unit(element);
      }
    }
    return elements;
  }

  [[nodiscard]] MIKAMI_HD static IndexRange joined(IndexRange a, IndexRange b) {
    return b.size() > 0 ? IndexRange{std::min(a.first, b.first), std::max(a.stop, b.stop)} : a;
  }

  /// The element's figure around its cell; on no layer if the figure cannot meet such elements.
  [[nodiscard]] MIKAMI_HD Figure around(Element element) const {
    if (rules_.isCut) return element == Element::kUp ? layer_.up.cut : Figure{};
    if (element == Element::kUp) return layer_.up.bottom;
    if (element == Element::kDown) return layer_.downPad;
    const bool east = element == Element::kEast;
    if (layer_.rateWithLandings(east) == 0) return {};
    Figure step = layer_.wire({}, east ? Point{1, 0} : Point{0, 1});
    step.box = grown(Box{}, layer_.halfWidth);
    return step;
  }

  /// The cells whose element reaches into the zone around the figure.
  [[nodiscard]] MIKAMI_HD Candidates candidatesFor(Element element) const {
    const Figure own = around(element);
    if (own.layer == LayerId::kNone) return {};
    const Box& b = own.box;
    IndexRange columns = layer_.x.within(zone_.xlo - b.xhi, zone_.xhi - b.xlo);
    IndexRange rows = layer_.y.within(zone_.ylo - b.yhi, zone_.yhi - b.ylo);
    // A wire also enters the zone from the cell before it, and none starts at the last cell.
    if (element == Element::kEast) {
      columns = common({columns.first - 1, columns.stop}, {0, layer_.x.count - 1});
    } else if (element == Element::kNorth) {
      rows = common({rows.first - 1, rows.stop}, {0, layer_.y.count - 1});
    }
    return alongY_ ? Candidates{own, columns, rows} : Candidates{own, rows, columns};
  }

  [[nodiscard]] MIKAMI_HD bool hits(Element element, const Figure& around, int line,
                                    int step) const {
    const int column = alongY_ ? line : step;
    const int row = alongY_ ? step : line;
    Figure own = moved(around, {layer_.x.at[column], layer_.y.at[row]});
    if (element == Element::kEast) own.box.xhi += layer_.x.at[column + 1] - layer_.x.at[column];
    if (element == Element::kNorth) own.box.yhi += layer_.y.at[row + 1] - layer_.y.at[row];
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
};

/// Calls `change(word, elements)` on every cell of the grid in the figure's footprint.
template <class Team, class AnyFigure, class Change>
MIKAMI_HD void stampGrid(const Team& team, const Grid& grid, const AnyFigure& figure,
                         Change change) {
  const int index = grid.rulesOf(figure.layer).gridLayer;
  if (index < 0) return;
  const GridLayer& layer = grid.layers[index];
  Footprint(grid, figure)
      .forEachCell(team, {0, layer.x.count}, {0, layer.y.count},
                   [&](int column, int row, Cell elements) {
                     change(grid.cells[layer.cellIndex(column, row)], elements);
                   });
}

}  // namespace mikami
