#pragma once

#include <array>
#include <string>
#include <string_view>

#include "router/model/geometry.hpp"

// The made-up technology of generated designs. Lengths are in nanometres.

namespace mikami::generate {

inline constexpr Coord kUnitsPerMicron = 1000;
inline constexpr Coord kSiteWidth = 200;
inline constexpr Coord kRowHeight = 1800;
inline constexpr Coord kRailWidth = 200;

struct Metal {
  std::string_view name;
  bool isVertical = false;
  Coord width = 0;  ///< Also its least spacing.
  Coord pitch = 0;
};

/// The pitches differ, as in real stacks, so that tracks of one direction seldom line up.
inline constexpr std::array<Metal, 6> kMetals = {{
    {"M1", false, 80, 200},
    {"M2", true, 80, kSiteWidth},
    {"M3", false, 80, 180},
    {"M4", true, 140, 300},
    {"M5", false, 140, 360},
    {"M6", true, 400, 900},
}};

/// The cut layer above `kMetals[below]`. Its square cuts are as wide as that metal's wires.
std::string cutLayerName(size_t below);

/// A rectangle of this size around the origin.
constexpr Box centred(Coord dx, Coord dy) { return {-dx / 2, -dy / 2, dx / 2, dy / 2}; }

/// A length as LEF writes it.
std::string microns(Coord length);
/// LEF's `RECT ... ;`.
std::string lefRect(const Box& box);

std::string technologyLefText();

}  // namespace mikami::generate
