#include "router/check/metal/outline.hpp"

#include <boost/polygon/polygon.hpp>

namespace mikami {
namespace {

namespace bp = boost::polygon;

template <class Outline>
Ring ringOf(const Outline& outline, bool isHole) {
  Ring ring;
  ring.isHole = isHole;
  for (const auto& corner : outline) ring.corners.push_back({bp::x(corner), bp::y(corner)});
  Point last = ring.corners.back();
  for (const Point corner : ring.corners) {
    ring.area += int64_t{corner.x} * (corner.y - last.y);
    last = corner;
  }
  if ((ring.area < 0) != isHole) std::ranges::reverse(ring.corners);
  ring.area = std::abs(ring.area);
  return ring;
}

}  // namespace

std::vector<Ring> ringsOf(const Polygon& polygon) {
  bp::polygon_90_set_data<Coord> metal;
  for (const Plate& plate : polygon.plates) {
    const Box& b = plate.box;
    metal.insert(bp::rectangle_data<Coord>(b.xlo, b.ylo, b.xhi, b.yhi));
  }
  std::vector<bp::polygon_90_with_holes_data<Coord>> outlines;
  metal.get(outlines);
  std::vector<Ring> rings;
  for (const auto& outline : outlines) {
    rings.push_back(ringOf(outline, false));
    for (auto hole = outline.begin_holes(); hole != outline.end_holes(); ++hole) {
      rings.push_back(ringOf(*hole, true));
    }
  }
  return rings;
}

bool isFixedEdge(const Polygon& polygon, Point from, Point to) {
  return polygon.isFixedAt(boxOf(from, to)) &&
         polygon.quadrantsAt(from, true) == polygon.quadrantsAt(from) &&
         polygon.quadrantsAt(to, true) == polygon.quadrantsAt(to);
}

}  // namespace mikami
