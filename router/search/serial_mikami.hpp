#pragma once

#include <array>
#include <functional>
#include <vector>

#include "router/search/classic_mark.hpp"

namespace mikami {

/// The reference for the classic search: it keeps lists of the cells that each side marked last,
/// and draws one line after the other. It leaves the same marks and the same meeting as
/// `ClassicProbes`. One object serves many searches, and keeps its memory between them.
class SerialMikami {
 public:
  /// Hears how many cells each line was the first to reach.
  std::function<void(int)> onLine;

  void run(Window& window);

  // Of all searches so far.
  [[nodiscard]] int64_t cellsVisited() const { return cellsVisited_; }
  [[nodiscard]] int64_t linesDrawn() const { return linesDrawn_; }
  [[nodiscard]] int64_t levelsGrown() const { return levelsGrown_; }

 private:
  void start(Window& window, Place place, int side, int level, std::vector<Place>& marked);
  void grow(Window& window, int side, int level);
  template <Move Back, Move Ahead>
  void drawLines(Window& window, const std::vector<Place>& from, size_t count, int side, int level);
  template <Move Direction>
  void draw(Window& window, Place from, int side, int level);

  std::array<std::vector<Place>, 2> lastLevel_;  ///< By side.
  std::vector<Place> level_;
  int64_t cellsVisited_ = 0;
  int64_t linesDrawn_ = 0;
  int64_t levelsGrown_ = 0;
};

}  // namespace mikami
