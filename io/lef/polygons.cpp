#include "io/lef/polygons.hpp"

#include <boost/polygon/polygon.hpp>
#include <cstdlib>

namespace mikami {
namespace {

namespace bp = boost::polygon;
using Region = bp::polygon_90_set_data<Coord>;

/// Follows the chamfer of a bond pad to within a micron or so, at a bounded number of boxes.
constexpr int64_t kStepsPerSlantedEdge = 32;

bool isCounterClockwise(std::span<const Point> polygon) {
  double twiceArea = 0;
  Point from = polygon.back();
  for (const Point to : polygon) {
    twiceArea += static_cast<double>(int64_t{from.x} * to.y - int64_t{to.x} * from.y);
    from = to;
  }
  return twiceArea > 0;
}

/// Appends the corners after `from`, up to and including `to`, on one side of that edge.
void appendStaircase(Point from, Point to, bool onTheRight, std::vector<Point>& corners) {
  const int64_t dx = to.x - from.x;
  const int64_t dy = to.y - from.y;
  const int64_t steps = std::min({std::abs(dx), std::abs(dy), kStepsPerSlantedEdge});
  const bool alongXFirst = ((dx > 0) == (dy > 0)) == onTheRight;
  // The leading coordinate is rounded ahead and the other one back, to stay on that side.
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

Region regionOf(std::span<const Point> polygon, Staircase staircase) {
  const bool counterClockwise = isCounterClockwise(polygon);
  std::vector<Point> corners;
  Point from = polygon.back();
  for (const Point to : polygon) {
    appendStaircase(from, to, counterClockwise == (staircase == Staircase::kOutside), corners);
    from = to;
  }
  // Given as weighted corners, the outline may repeat points, and cross itself in a sharp tip.
  Region region(bp::HORIZONTAL);
  const int weight = counterClockwise ? 1 : -1;
  for (const Point to : corners) {
    if (from.x != to.x) {
      region.insert(std::pair(from.y, std::pair(from.x, weight)));
      region.insert(std::pair(to.y, std::pair(to.x, -weight)));
    }
    from = to;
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

std::vector<Box> boxesOfPolygon(std::span<const Point> polygon, Staircase staircase) {
  return boxesOf(regionOf(polygon, staircase));
}

std::vector<Box> boxesAroundPolygon(std::span<const Point> polygon, const Box& frame) {
  using bp::operators::operator-=;
  Region around;
  around.insert(bp::rectangle_data<Coord>(frame.xlo, frame.ylo, frame.xhi, frame.yhi));
  around -= regionOf(polygon, Staircase::kInside);
  return boxesOf(around);
}

}  // namespace mikami
