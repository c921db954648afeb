#include "router/check/metal/polygon_merger.hpp"

#include <numeric>

namespace mikami {
namespace {

/// Takes from the plate the corners and edges that other metal of its polygon buries.
void bury(Plate& plate, const Box& metal) {
  for (const Side side : kSides) {
    const Box box = facing(side, plate.box);
    const Box other = facing(side, metal);
    if (!coversRightEdge(other, box)) continue;
    plate.wholeEdges &= ~bitOf(side);
    if (other.yhi >= box.yhi) {
      plate.convexCorners &= ~bitOf(side);
      plate.wholeEdges &= ~bitOf(turned(side, 1));
    }
    if (other.ylo <= box.ylo) {
      plate.convexCorners &= ~bitOf(turned(side, -1));
      plate.wholeEdges &= ~bitOf(turned(side, -1));
    }
  }
}

}  // namespace

void PolygonMerger::group(std::span<const Plate> parts) {
  pieces_.reset(parts.size());
  for (const auto& [a, b] : pairs_.among(parts, &Plate::box)) {
    if (isJoined(parts[a].box, parts[b].box)) pieces_.join(a, b);
  }
  const std::span<const int32_t> pieceOf = pieces_.numbered();
  groupEnds_.clear();
  for (const size_t piece : pieceOf) {
    if (piece == groupEnds_.size()) groupEnds_.push_back(0);
    ++groupEnds_[piece];
  }
  std::exclusive_scan(groupEnds_.begin(), groupEnds_.end(), groupEnds_.begin(), size_t{0});
  grouped_.resize(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) grouped_[groupEnds_[pieceOf[i]]++] = parts[i];
}

Polygon PolygonMerger::merge(std::span<const Plate> parts) {
  boxes_.resize(parts.size());
  std::ranges::transform(parts, boxes_.begin(), &Plate::box);
  maximal_.find(boxes_);

  Plate plate = parts.front();
  plate.convexCorners = Plate::kAllSides;
  plate.wholeEdges = Plate::kAllSides;
  plates_.clear();
  for (const Box& box : maximal_.rectangles()) {
    plate.box = box;
    plates_.push_back(plate);
  }
  for (const auto& [a, b] : pairs_.among(plates_, &Plate::box)) {
    bury(plates_[a], plates_[b].box);
    bury(plates_[b], plates_[a].box);
  }
  return {parts, plates_, maximal_.area(), maximal_.hasHoles()};
}

}  // namespace mikami
