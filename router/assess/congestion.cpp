#include "router/assess/congestion.hpp"

#include <algorithm>
#include <map>

namespace mikami {
namespace {

/// Markers in the same or in neighbouring squares of this side are one region. It is about a
/// global router's cell, which is the scale at which a user can relieve congestion.
constexpr Coord kSquareInPitches = 16;

using Square = std::pair<Coord, Coord>;
using ViolationsBySquare = std::map<Square, std::vector<const Violation*>>;

void add(const Violation& violation, CongestedRegion& region) {
  region.box = hull(region.box, violation.box);
  ++region.violations;
  const auto place = std::ranges::lower_bound(region.layers, violation.layer);
  if (place == region.layers.end() || *place != violation.layer) {
    region.layers.insert(place, violation.layer);
  }
}

/// Removes the first square, and all that are joined to it.
CongestedRegion takeRegion(ViolationsBySquare& squares) {
  CongestedRegion region;
  for (std::vector<Square> front{squares.begin()->first}; !front.empty();) {
    const auto square = squares.extract(front.back());
    front.pop_back();
    if (square.empty()) continue;
    for (const Violation* violation : square.mapped()) add(*violation, region);
    const auto [column, row] = square.key();
    for (const Coord x : {column - 1, column, column + 1}) {
      for (const Coord y : {row - 1, row, row + 1}) front.emplace_back(x, y);
    }
  }
  return region;
}

}  // namespace

Coord finestPitch(const Technology& tech) {
  Coord finest = kMaxCoord;
  for (const Layer& layer : tech.layers) {
    const Coord pitch = layer.isVertical ? layer.pitch.x : layer.pitch.y;
    if (!layer.isCut) finest = std::min(finest, std::max({pitch, 2 * layer.width, Coord{1}}));
  }
  return finest;
}

bool isBetweenRoutedNets(const Violation& violation) {
  return violation.first.kind == ShapeKind::kRouted &&
         violation.second.kind == ShapeKind::kRouted &&
         violation.first.owner != violation.second.owner;
}

std::vector<CongestedRegion> findCongestedRegions(const Technology& tech,
                                                  std::span<const Violation> violations) {
  const int64_t side = int64_t{kSquareInPitches} * finestPitch(tech);
  // Shifted past zero, where division would make one square of two.
  const auto squareOf = [side](Coord at) {
    return static_cast<Coord>((int64_t{at} + kMaxCoord) / side);
  };
  ViolationsBySquare squares;
  for (const Violation& violation : violations) {
    if (!isBetweenRoutedNets(violation)) continue;
    const Point at = violation.box.centre();
    squares[{squareOf(at.x), squareOf(at.y)}].push_back(&violation);
  }
  std::vector<CongestedRegion> regions;
  while (!squares.empty()) regions.push_back(takeRegion(squares));
  std::ranges::stable_sort(regions, std::greater{}, &CongestedRegion::violations);
  return regions;
}

}  // namespace mikami
