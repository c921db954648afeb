#include "tools/generate/rows.hpp"

#include <numeric>

namespace mikami::generate {
namespace {

/// A placer's legalizer seldom moves a cell further than this many row heights.
constexpr Coord kReachInRows = 4;

Coord commonHeight(const Design& design) {
  std::map<Coord, int64_t> counts;
  for (const Instance& cell : design.instances) ++counts[design.tech.macros[cell.macro].size.y];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

}  // namespace

bool isFiller(const Macro& macro) {
  // Some libraries do not mark their well pins as supplies, but those have no shape on a metal.
  return std::ranges::all_of(
      macro.pins, [](const MacroPin& pin) { return pin.isSupply || pin.shapes.empty(); });
}

Rows::Rows(const Design& design) : design_(design), height_(commonHeight(design)) {
  for (int32_t i = 0; i < design.instances.count(); ++i) {
    const Box outline = outlineOf(design, InstanceId{i});
    if (outline.dy() != height_) {
      blocks_.push_back(outline);
      continue;
    }
    Row& row = rows_[outline.ylo];
    const Orientation own = design.instances[InstanceId{i}].orientation;
    const bool isUpright = own == Orientation::kN || own == Orientation::kFN;
    row.orientation = isUpright ? Orientation::kN : Orientation::kFS;
    row.extent = hull(row.extent, outline);
    site_ = std::gcd(site_, outline.dx());
    put(InstanceId{i});
  }
}

void Rows::lift(InstanceId cell) {
  const Point at = design_.instances[cell].at;
  rows_.at(at.y).cells.erase(at.x);
}

void Rows::put(InstanceId cell) {
  const Point at = design_.instances[cell].at;
  rows_.at(at.y).cells[at.x] = cell;
}

std::optional<Gap> Rows::gapAt(const Row& row, const Box& box) const {
  const auto covers = [&box](const Box& block) { return intersects(block, box); };
  if (!contains(row.extent, box) || std::ranges::any_of(blocks_, covers)) return std::nullopt;
  Gap gap{box.low(), row.orientation, {}};
  auto cell = row.cells.upper_bound(box.xlo);
  if (cell != row.cells.begin()) --cell;
  for (; cell != row.cells.end() && cell->first < box.xhi; ++cell) {
    if (!covers(outlineOf(design_, cell->second))) continue;
    if (!isFiller(design_.tech.macros[design_.instances[cell->second].macro])) return std::nullopt;
    gap.fillers.push_back(cell->second);
  }
  return gap;
}

std::optional<Gap> Rows::gapNear(Point near, Coord width) const {
  const Coord reach = kReachInRows * height_;
  std::optional<Gap> best;
  for (auto row = rows_.lower_bound(near.y - reach); row != rows_.upper_bound(near.y + reach);
       ++row) {
    const Box& extent = row->second.extent;
    for (Coord x = extent.xlo + floorTo(near.x - reach - extent.xlo, site_); x <= near.x + reach;
         x += site_) {
      if (best && manhattan(best->at, near) <= manhattan({x, extent.ylo}, near)) continue;
      if (auto gap = gapAt(row->second, {x, extent.ylo, x + width, extent.yhi}))
        best = std::move(gap);
    }
  }
  return best;
}

std::vector<InstanceId> Rows::cellsIn(const Box& box) const {
  std::vector<InstanceId> found;
  for (auto row = rows_.lower_bound(box.ylo); row != rows_.upper_bound(box.yhi); ++row) {
    const auto& cells = row->second.cells;
    for (auto cell = cells.lower_bound(box.xlo); cell != cells.upper_bound(box.xhi); ++cell) {
      found.push_back(cell->second);
    }
  }
  return found;
}

}  // namespace mikami::generate
