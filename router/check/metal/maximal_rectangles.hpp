#pragma once

#include <span>
#include <vector>

#include "router/model/geometry.hpp"

namespace mikami {

/// Finds the rectangles that fit into a connected union of boxes and cannot grow in any direction.
/// It sweeps along the union's longer side, and keeps its memory from one use to the next.
class MaximalRectangles {
 public:
  void find(std::span<const Box> boxes);

  [[nodiscard]] std::span<const Box> rectangles() const { return rectangles_; }
  [[nodiscard]] int64_t area() const { return area_; }
  [[nodiscard]] bool hasHoles() const { return pieces_ < 1; }

 private:
  /// A rectangle that began at `start` and reaches the sweep line.
  struct Strip {
    Coord low;
    Coord high;
    Coord start;
  };

  void sweep();
  void findCover(Coord x);
  void advanceStrips(Coord x);

  std::vector<Box> waiting_;  ///< By falling `xlo`.
  std::vector<Box> active_;   ///< Those under the sweep line, by `ylo`.
  std::vector<Strip> cover_;  ///< Their union, just right of the line.
  std::vector<Strip> lastCover_;
  std::vector<Strip> strips_;
  std::vector<Strip> nextStrips_;
  std::vector<Box> rectangles_;
  int64_t area_ = 0;
  int32_t pieces_ = 0;  ///< Euler's number: pieces less holes.
};

}  // namespace mikami
