#pragma once

#include <array>

#include "router/model/geometry.hpp"

// A rule about a side or a corner is written once, for the right side and the upper right corner.
// The boxes are turned to bring each side there.

namespace mikami {

/// A side of a box. It also names the corner at its anticlockwise end: `kRight` the upper right.
enum class Side : uint8_t { kRight, kTop, kLeft, kBottom };

inline constexpr std::array kSides = {Side::kRight, Side::kTop, Side::kLeft, Side::kBottom};

MIKAMI_HD constexpr Side turned(Side side, int quarters) {
  return static_cast<Side>((static_cast<int>(side) + quarters) & 3);
}
MIKAMI_HD constexpr Side opposite(Side side) { return turned(side, 2); }
MIKAMI_HD constexpr uint8_t bitOf(Side side) { return 1U << static_cast<int>(side); }

/// Turns the plane so that this side of every box is its right side.
MIKAMI_HD constexpr Box facing(Side side, const Box& b) {
  if (side == Side::kTop) return {b.ylo, -b.xhi, b.yhi, -b.xlo};
  if (side == Side::kLeft) return {-b.xhi, -b.yhi, -b.xlo, -b.ylo};
  if (side == Side::kBottom) return {-b.yhi, b.xlo, -b.ylo, b.xhi};
  return b;
}

/// Undoes `facing`.
MIKAMI_HD constexpr Box restored(Side side, const Box& b) {
  return facing(turned(Side::kRight, -static_cast<int>(side)), b);
}

MIKAMI_HD constexpr Box rightEdge(const Box& b) { return {b.xhi, b.ylo, b.xhi, b.yhi}; }
MIKAMI_HD constexpr Box leftEdge(const Box& b) { return {b.xlo, b.ylo, b.xlo, b.yhi}; }

MIKAMI_HD constexpr Box edgeOf(const Box& b, Side side) {
  return restored(side, rightEdge(facing(side, b)));
}
MIKAMI_HD constexpr Point cornerOf(const Box& b, Side corner) {
  return restored(corner, boxOf(facing(corner, b).high())).low();
}

/// True if `other` lies against some length of the right side of `box`, from outside.
MIKAMI_HD constexpr bool coversRightEdge(const Box& other, const Box& box) {
  return other.xlo <= box.xhi && box.xhi < other.xhi && other.ylo < box.yhi && box.ylo < other.yhi;
}

/// The quadrants around a point that the box fills, each by the bit of the corner that points
/// into it. Metal has a convex corner where it fills one, and a concave corner where it fills
/// three.
MIKAMI_HD constexpr uint8_t quadrantsFilled(const Box& box, Point p) {
  if (!contains(box, p)) return 0;
  const bool right = p.x < box.xhi;
  const bool above = p.y < box.yhi;
  const bool left = box.xlo < p.x;
  const bool below = box.ylo < p.y;
  return (right && above ? bitOf(Side::kRight) : 0) | (left && above ? bitOf(Side::kTop) : 0) |
         (left && below ? bitOf(Side::kLeft) : 0) | (right && below ? bitOf(Side::kBottom) : 0);
}

}  // namespace mikami
