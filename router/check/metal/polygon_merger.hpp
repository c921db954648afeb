#pragma once

#include <span>
#include <vector>

#include "router/check/metal/disjoint_pieces.hpp"
#include "router/check/metal/maximal_rectangles.hpp"
#include "router/check/metal/plate.hpp"
#include "router/check/metal/touching_pairs.hpp"

namespace mikami {

/// Merges one owner's shapes on one layer. It keeps its memory from one use to the next.
class PolygonMerger {
 public:
  /// Calls `visit(polygon)` for each polygon. Its plates are copies of its first part, with their
  /// own box, corners and edges, and last until the next call.
  template <class Visit>
  void forEachPolygon(std::span<const Plate> parts, Visit visit) {
    group(parts);
    size_t begin = 0;
    for (const size_t end : groupEnds_) {
      visit(merge(std::span(grouped_).subspan(begin, end - begin)));
      begin = end;
    }
  }

 private:
  void group(std::span<const Plate> parts);
  Polygon merge(std::span<const Plate> parts);

  TouchingPairs pairs_;
  DisjointPieces pieces_;
  MaximalRectangles maximal_;
  std::vector<Plate> grouped_;
  std::vector<size_t> groupEnds_;
  std::vector<Box> boxes_;
  std::vector<Plate> plates_;
};

}  // namespace mikami
