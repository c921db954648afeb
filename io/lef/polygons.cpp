#include "io/lef/polygons.hpp"

#include <boost/polygon/polygon.hpp>
#include <cstdlib>

namespace mikami {
namespace {

namespace bp = boost::polygon;
using Region = bp::polygon_90_set_data<Coord>;

/// Follows the chamfer of a bond pad to within a micron or so, at a bounded number of boxes.
constexpr int64_t kStepsPerSlantedEdge = 16;

bool isCounterClockwise(std::span<const Point> polygon) {
  double twiceArea = 0;
  Point from = polygon.back();
  for (const Point to : polygon) {
    twiceArea += static_cast<double>(int64_t{from.x} * to.y - int64_t{to.x} * from.y);
    from = to;
  }
  return twiceArea > 0;
}

/// Appends the corners after `from`, up to and including `to`.
void appendStaircase(Point from, Point to, bool counterClockwise, std::vector<Point>& corners) {
  const int64_t dx = to.x - from.x;
  const int64_t dy = to.y - from.y;
  const int64_t steps = std::min({std::abs(dx), std::abs(dy), kStepsPerSlantedEdge});
  const bool alongXFirst = ((dx > 0) == (dy > 0)) == counterClockwise;
  // The leading coordinate is rounded ahead and the other one back, to stay outside the edge.
  const auto share = [&](int64_t whole, int64_t step, bool leads) {
    const int64_t part = (std::abs(whole) * step + (leads ? steps - 1 : 0)) / steps;
    return static_cast<Coord>(whole < 0 ? -part : part);
  };
  Point at = from;
  for (int64_t step = 1; step <= steps; ++step) {
    const Point next = from + Point{share(dx, step, alongXFirst), share(dy, step, !alongXFirst)};
    corners.push_back(alongXFirst ? Point{next.x, at.y} : Point{at.x, next.y});
    corners.push_back(at = next);
  }
  if (steps == 0) corners.push_back(to);
}

bool inLine(Point a, Point b, Point c) {
  return (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
}

/// Boost wants edges that turn at every corner.
std::vector<Point> withoutStraightCorners(const std::vector<Point>& corners) {
  std::vector<Point> kept;
  for (const Point corner : corners) {
    while (kept.size() >= 2 && inLine(kept[kept.size() - 2], kept.back(), corner)) kept.pop_back();
    if (kept.empty() || kept.back() != corner) kept.push_back(corner);
  }
  size_t first = 0;
  while (kept.size() >= first + 3) {
    if (inLine(kept[kept.size() - 2], kept.back(), kept[first])) {
      kept.pop_back();
    } else if (inLine(kept.back(), kept[first], kept[first + 1])) {
      ++first;
    } else {
      return {kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end()};
    }
  }
  return {};
}

Region regionOf(std::span<const Point> polygon) {
  const bool counterClockwise = isCounterClockwise(polygon);
  std::vector<Point> corners;
  Point from = polygon.back();
  for (const Point to : polygon) {
    appendStaircase(from, to, counterClockwise, corners);
    from = to;
  }
  std::vector<bp::point_data<Coord>> ring;
  for (const Point corner : withoutStraightCorners(corners)) ring.emplace_back(corner.x, corner.y);
  Region region;
  if (!ring.empty()) {
    bp::polygon_90_data<Coord> outline;
    outline.set(ring.begin(), ring.end());
    region.insert(outline);
  }
  return region;
}

std::vector<Box> boxesOf(const Region& region) {
  std::vector<bp::rectangle_data<Coord>> rectangles;
  region.get_rectangles(rectangles);
  std::vector<Box> boxes;
  boxes.reserve(rectangles.size());
  for (const auto& r : rectangles) boxes.push_back({bp::xl(r), bp::yl(r), bp::xh(r), bp::yh(r)});
  return boxes;
}

}  // namespace

bool hasSlantedEdge(std::span<const Point> polygon) {
  Point from = polygon.back();
  for (const Point to : polygon) {
    if (from.x != to.x && from.y != to.y) return true;
    from = to;
  }
  return false;
}

std::vector<Box> boxesOfPolygon(std::span<const Point> polygon) {
  return boxesOf(regionOf(polygon));
}

std::vector<Box> boxesAroundPolygon(std::span<const Point> polygon, const Box& frame) {
  using bp::operators::operator-=;
  Region around;
  around.insert(bp::rectangle_data<Coord>(frame.xlo, frame.ylo, frame.xhi, frame.yhi));
  around -= regionOf(polygon);
  return boxesOf(around);
}

}  // namespace mikami
