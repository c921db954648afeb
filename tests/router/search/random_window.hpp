#pragma once

#include <vector>

#include "router/search/window.hpp"
#include "tests/support/random_grid.hpp"

namespace mikami {

/// A search made from a seed: a part of a random grid, with blocked and contested elements, and
/// with lines and gates as its source and target. Every third is of a plain grid, and the seed also
/// chooses the padding of its rows.
class RandomWindow {
 public:
  explicit RandomWindow(uint64_t seed);
  RandomWindow(const RandomWindow&) = delete;
  RandomWindow& operator=(const RandomWindow&) = delete;

  [[nodiscard]] Window& window() { return window_; }

 private:
  void chooseCosts();
  void fillPlainCells();
  [[nodiscard]] Place randomPlace();
  void fillCells();
  void addEnd(bool isTarget);
  void addLine(Place place, bool isTarget);
  void noteTarget(Place place);

  Random random_;
  WindowLayout layout_;
  Box die_;
  GridPlan grid_;
  std::vector<uint32_t> memory_;
  std::vector<Gate> gates_;
  Window window_;
};

}  // namespace mikami
