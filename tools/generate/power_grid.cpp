#include "tools/generate/power_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "tools/generate/process.hpp"

namespace mikami::generate {
namespace {

// Indices into `kMetals`.
constexpr size_t kRailLevel = 0;
constexpr size_t kVerticalStrapLevel = 3;
constexpr size_t kHorizontalStrapLevel = 4;

/// Wide enough to fall under the second row of the spacing table.
constexpr Coord kStrapWidth = 440;
/// From a strap to the next of the other supply.
constexpr Coord kStrapStep = 4 * kRowHeight;

struct Supply {
  std::string_view name;
  std::string_view use;
  int32_t phase = 0;  ///< 0 if it has the first rail and the first straps, 1 if the second.
};

std::string viaName(size_t below) { return "POWER_" + cutLayerName(below); }

std::string viaText(size_t below) {
  const Box pad = centred(kStrapWidth, below < kVerticalStrapLevel ? kRailWidth : kStrapWidth);
  const Coord side = kMetals[below].width;
  const auto rect = [](std::string_view layer, const Box& box) {
    return fmt::format("\n    + RECT {} ( {} {} ) ( {} {} )", layer, box.xlo, box.ylo, box.xhi,
                       box.yhi);
  };
  return fmt::format("  - {}{}{}{} ;\n", viaName(below), rect(kMetals[below].name, pad),
                     rect(cutLayerName(below), centred(side, side)),
                     rect(kMetals[below + 1].name, pad));
}

/// Every second one of the positions from `first` to `last`.
std::vector<Coord> positionsOf(const Supply& supply, Coord first, Coord last, Coord step) {
  std::vector<Coord> positions;
  for (Coord at = first + supply.phase * step; at <= last; at += 2 * step) positions.push_back(at);
  return positions;
}

std::string wireText(size_t level, Coord width, Point from, Point to) {
  return fmt::format("{} {} + SHAPE {} ( {} {} ) ( {} {} )", kMetals[level].name, width,
                     level == kRailLevel ? "FOLLOWPIN" : "STRIPE", from.x, from.y, to.x, to.y);
}

std::string placedViaText(size_t below, Point at) {
  return fmt::format("{} 0 + SHAPE STRIPE ( {} {} ) {}", kMetals[below].name, at.x, at.y,
                     viaName(below));
}

std::string supplyText(const Supply& supply, const Box& core) {
  const std::vector<Coord> rails = positionsOf(supply, core.ylo, core.yhi, kRowHeight);
  const std::vector<Coord> strapXs =
      positionsOf(supply, core.xlo + kStrapStep / 2, core.xhi - kStrapWidth, kStrapStep);
  const std::vector<Coord> strapYs =
      positionsOf(supply, core.ylo + kStrapStep / 2, core.yhi - kStrapWidth, kStrapStep);

  std::vector<std::string> paths;
  for (const Coord y : rails) {
    paths.push_back(wireText(kRailLevel, kRailWidth, {core.xlo, y}, {core.xhi, y}));
    for (const Coord x : strapXs) {
      for (size_t below = kRailLevel; below < kVerticalStrapLevel; ++below) {
        paths.push_back(placedViaText(below, {x, y}));
      }
    }
  }
  for (const Coord x : strapXs) {
    paths.push_back(wireText(kVerticalStrapLevel, kStrapWidth, {x, core.ylo - kRailWidth / 2},
                             {x, core.yhi + kRailWidth / 2}));
  }
  for (const Coord y : strapYs) {
    paths.push_back(wireText(kHorizontalStrapLevel, kStrapWidth, {core.xlo, y}, {core.xhi, y}));
    for (const Coord x : strapXs) paths.push_back(placedViaText(kVerticalStrapLevel, {x, y}));
  }
  return fmt::format("  - {0} ( * {0} ) + USE {1}\n    + ROUTED {2} ;\n", supply.name, supply.use,
                     fmt::join(paths, "\n    NEW "));
}

}  // namespace

std::string powerViasText() {
  std::string text = fmt::format("VIAS {} ;\n", kHorizontalStrapLevel - kRailLevel);
  for (size_t below = kRailLevel; below < kHorizontalStrapLevel; ++below) text += viaText(below);
  return text + "END VIAS\n\n";
}

std::string powerNetsText(const Box& core) {
  return "SPECIALNETS 2 ;\n" + supplyText({"VDD", "POWER", 1}, core) +
         supplyText({"VSS", "GROUND", 0}, core) + "END SPECIALNETS\n\n";
}

}  // namespace mikami::generate
