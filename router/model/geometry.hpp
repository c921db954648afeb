#pragma once

#include <algorithm>
#include <cstdint>

#include "router/model/host_device.hpp"

namespace mikami {

/// A length in database units; see `Technology::unitsPerMicron`.
using Coord = int32_t;

/// Readers refuse larger coordinates, so that a sum or difference of two cannot overflow.
inline constexpr Coord kMaxCoord = 1 << 29;

/// The largest multiple of `step` that is not above `value`.
MIKAMI_HD constexpr Coord floorTo(Coord value, Coord step) {
  return value - ((value % step) + step) % step;
}

struct Point {
  Coord x = 0;
  Coord y = 0;

  friend constexpr bool operator==(const Point&, const Point&) = default;
};

MIKAMI_HD constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
MIKAMI_HD constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

MIKAMI_HD constexpr Coord manhattan(Point a, Point b) {
  return std::max(a.x - b.x, b.x - a.x) + std::max(a.y - b.y, b.y - a.y);
}

/// A closed, axis-parallel rectangle.
struct Box {
  Coord xlo = 0;
  Coord ylo = 0;
  Coord xhi = 0;
  Coord yhi = 0;

  [[nodiscard]] MIKAMI_HD constexpr Coord dx() const { return xhi - xlo; }
  [[nodiscard]] MIKAMI_HD constexpr Coord dy() const { return yhi - ylo; }
  /// The shorter side, which is what design rules call width.
  [[nodiscard]] MIKAMI_HD constexpr Coord width() const { return std::min(dx(), dy()); }
  [[nodiscard]] MIKAMI_HD constexpr Coord length() const { return std::max(dx(), dy()); }
  [[nodiscard]] MIKAMI_HD constexpr int64_t area() const { return int64_t{dx()} * dy(); }
  [[nodiscard]] MIKAMI_HD constexpr Point low() const { return {xlo, ylo}; }
  [[nodiscard]] MIKAMI_HD constexpr Point high() const { return {xhi, yhi}; }
  [[nodiscard]] MIKAMI_HD constexpr Point centre() const {
    return {xlo + dx() / 2, ylo + dy() / 2};
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// The box that `hull` leaves any other unchanged with.
MIKAMI_HD constexpr Box emptyBox() { return {kMaxCoord, kMaxCoord, -kMaxCoord, -kMaxCoord}; }

MIKAMI_HD constexpr Box boxOf(Point a, Point b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}
MIKAMI_HD constexpr Box boxOf(Point p) { return {p.x, p.y, p.x, p.y}; }

MIKAMI_HD constexpr Box moved(const Box& b, Point by) {
  return {b.xlo + by.x, b.ylo + by.y, b.xhi + by.x, b.yhi + by.y};
}
MIKAMI_HD constexpr Box grown(const Box& b, Coord byX, Coord byY) {
  return {b.xlo - byX, b.ylo - byY, b.xhi + byX, b.yhi + byY};
}
MIKAMI_HD constexpr Box grown(const Box& b, Coord by) { return grown(b, by, by); }

MIKAMI_HD constexpr Box hull(const Box& a, const Box& b) {
  return {std::min(a.xlo, b.xlo), std::min(a.ylo, b.ylo), std::max(a.xhi, b.xhi),
          std::max(a.yhi, b.yhi)};
}

/// The common part. Along an axis where the two are apart, its side is minus the gap.
MIKAMI_HD constexpr Box overlap(const Box& a, const Box& b) {
  return {std::max(a.xlo, b.xlo), std::max(a.ylo, b.ylo), std::min(a.xhi, b.xhi),
          std::min(a.yhi, b.yhi)};
}

/// The gap between two boxes, or their common part if they touch.
MIKAMI_HD constexpr Box between(const Box& a, const Box& b) {
  const Box common = overlap(a, b);
  return boxOf(common.low(), common.high());
}

/// True if the two share at least a point.
MIKAMI_HD constexpr bool touches(const Box& a, const Box& b) {
  return a.xlo <= b.xhi && b.xlo <= a.xhi && a.ylo <= b.yhi && b.ylo <= a.yhi;
}
/// True if the two share some area.
MIKAMI_HD constexpr bool intersects(const Box& a, const Box& b) {
  return a.xlo < b.xhi && b.xlo < a.xhi && a.ylo < b.yhi && b.ylo < a.yhi;
}
MIKAMI_HD constexpr bool contains(const Box& outer, const Box& inner) {
  return outer.xlo <= inner.xlo && inner.xhi <= outer.xhi && outer.ylo <= inner.ylo &&
         inner.yhi <= outer.yhi;
}
MIKAMI_HD constexpr bool contains(const Box& outer, Point p) { return contains(outer, boxOf(p)); }

/// The point of the box that is nearest to `p`.
MIKAMI_HD constexpr Point clamped(Point p, const Box& b) {
  return {std::min(std::max(p.x, b.xlo), b.xhi), std::min(std::max(p.y, b.ylo), b.yhi)};
}

MIKAMI_HD constexpr int64_t squaredDistance(const Box& a, const Box& b) {
  const Box common = overlap(a, b);
  const int64_t gapX = std::min(common.dx(), 0);
  const int64_t gapY = std::min(common.dy(), 0);
  return gapX * gapX + gapY * gapY;
}

/// DEF's eight orientations.
enum class Orientation : uint8_t { kN, kW, kS, kE, kFN, kFW, kFS, kFE };

/// Turns a point about the origin. The flipped orientations turn first, then mirror x.
constexpr Point oriented(Point p, Orientation orientation) {
  const auto code = static_cast<int>(orientation);
  for (int turn = 0; turn < code % 4; ++turn) p = {-p.y, p.x};
  return code < 4 ? p : Point{-p.x, p.y};
}
constexpr Box oriented(const Box& b, Orientation orientation) {
  return boxOf(oriented(b.low(), orientation), oriented(b.high(), orientation));
}

}  // namespace mikami
