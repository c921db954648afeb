#include <optional>

#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// The next cut on this side that is exactly in line with the cut, and near enough to be in one
/// array with it.
std::optional<Box> nextInLine(const LayerView& view, const Box& cut, Side side, Coord space) {
  const Box from = facing(side, cut);
  std::optional<Box> next;
  const Box ahead = restored(side, {from.xhi, from.ylo, from.xhi + space, from.yhi});
  view.forEachPlate(ahead, [&](const Plate& plate) {
    const Box to = facing(side, plate.box);
    if (plate.isObstacle() || to.xlo <= from.xhi || to.ylo != from.ylo || to.yhi != from.yhi)
      return;
    if (!next || to.xlo < facing(side, *next).xlo) next = plate.box;
  });
  return next;
}

/// True if `test` holds for the cut or the next ones in line, up to the side of an array.
template <class Test>
bool anyInLine(const LayerView& view, const CutArrayRule& rule, const Box& first, Side side,
               Test test) {
  std::optional<Box> cut = first;
  for (int32_t place = 1; cut && place <= rule.side; ++place) {
    if (test(*cut, place)) return true;
    cut = nextInLine(view, *cut, side, rule.space);
  }
  return false;
}

/// True if a full line of cuts starts at the corner, and another across it at each of its cuts.
bool startsFullLines(const LayerView& view, const CutArrayRule& rule, const Box& corner, Side along,
                     Side across) {
  const auto isLast = [&](const Box&, int32_t place) { return place == rule.side; };
  int32_t fullLines = 0;
  anyInLine(view, rule, corner, along, [&](const Box& start, int32_t) {
    if (!anyInLine(view, rule, start, across, isLast)) return true;
    ++fullLines;
    return false;
  });
  return fullLines == rule.side;
}

bool isInArray(const LayerView& view, const CutArrayRule& rule, const Box& cut) {
  return anyInLine(view, rule, cut, Side::kLeft, [&](const Box& column, int32_t) {
    return anyInLine(view, rule, column, Side::kBottom, [&](const Box& corner, int32_t) {
      return startsFullLines(view, rule, corner, Side::kTop, Side::kRight) &&
             startsFullLines(view, rule, corner, Side::kRight, Side::kTop);
    });
  });
}

}  // namespace

void checkCutArrays(const LayerView& view, const Plate& a, const Plate& b, Markers& markers) {
  for (const CutArrayRule& rule : view.rules().cut.arrays) {
    if (closerThan(a.box, b.box, rule.space) && isInArray(view, rule, a.box) &&
        isInArray(view, rule, b.box)) {
      markers.add(ViolationKind::kCutSpacing, between(a.box, b.box), a, b);
    }
  }
}

}  // namespace mikami
