#include "router/order/coarse_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// About the width of a search window around a straight wire.
constexpr int kSideInPitches = 16;
/// Cells grow on a sparse die, so that their number follows the pins.
constexpr int64_t kCellsAlwaysAllowed = 128 * 128;
/// A cell is divided into this many strips along its tracks, to tell which of them are blocked.
constexpr int kStrips = 32;
/// Vias and line ends leave gaps, so a layer is full well before all its tracks are.
constexpr int kFreePercent = 40;
constexpr int kLocalFillPercent = 55;
/// Short connections are only estimated, so they alone never fill a cell.
constexpr int kMostLocalPercent = 70;
/// Of the tracks beyond the first few, some are always lost to turns and vias.
constexpr int kFewTracks = 2;
constexpr int kUsablePercent = 95;
/// The part of a cell's tracks, in percent above `kFreePercent`, that adds one unit of history.
constexpr int kPercentPerHistory = 3;
/// The track length that reaching a pin takes in each direction, in pitches.
constexpr int kPitchesPerPin = 2;
/// Of cells or obstacles, a thread takes about a tenth of a millisecond of work at a time.
constexpr int kCellsPerChunk = 8192;
/// A batch has only some hundred paths, and all else waits for it.
constexpr int kPathsPerChunk = 8;

Coord sideFor(const GridPlan& fine, int64_t terminalCount) {
  Coord side = kSideInPitches * fine.pitch();
  const Box extent = fine.extent();
  while (int64_t{extent.dx() / side + 1} * (extent.dy() / side + 1) >
         kCellsAlwaysAllowed + terminalCount) {
    side += side / 2;
  }
  return side;
}

std::vector<LayerPlan> coarseLayers(const GridPlan& fine, Coord side, int columns, int rows) {
  const Point first = fine.extent().low() + Point{side / 2, side / 2};
  LayerPlan plan;
  for (int i = 0; i < columns; ++i) plan.xs.push_back(first.x + i * side);
  for (int i = 0; i < rows; ++i) plan.ys.push_back(first.y + i * side);
  const bool isOnlyLayer = std::ranges::count_if(fine.layers(), &GridLayer::carriesWires) == 1;
  std::vector<LayerPlan> plans;
  for (const GridLayer& layer : fine.layers()) {
    plan.layer = layer;
    if (!isOnlyLayer) (layer.isVertical ? plan.layer.eastRate : plan.layer.northRate) = 0;
    plans.push_back(plan);
  }
  return plans;
}

}  // namespace

CoarseGrid::CoarseGrid(const GridPlan& fine, std::span<const Obstacle> obstacles,
                       int64_t terminalCount)
    : origin_(fine.extent().low()),
      side_(sideFor(fine, terminalCount)),
      columns_(fine.extent().dx() / side_ + 1),
      rows_(fine.extent().dy() / side_ + 1),
      plan_(coarseLayers(fine, side_, columns_, rows_)),
      capacity_(fine.layers().size() * rows_ * columns_),
      demand_(capacity_.size()),
      words_(capacity_.size()),
      isOnlyWay_(capacity_.size()),
      local_(static_cast<size_t>(rows_) * columns_) {
  countFreeTracks(fine, blockedStrips(fine, obstacles));
  markOnlyWays();
}

void CoarseGrid::markOnlyWays() {
  const std::span<const GridLayer> layers = plan_.layers();
  for (const bool isVertical : {false, true}) {
    std::vector<size_t> firstCells;
    for (int l = 0; l < std::ssize(layers); ++l) {
      if (layers[l].carriesWires() && layers[l].isVertical == isVertical)
        firstCells.push_back(indexOf({l, 0, 0}));
    }
    for (size_t square = 0; square < local_.size() && firstCells.size() > 1; ++square) {
      const auto isOpen = [&](size_t first) { return capacity_[first + square] > 0; };
      if (std::ranges::count_if(firstCells, isOpen) != 1) continue;
      isOnlyWay_[*std::ranges::find_if(firstCells, isOpen) + square] = true;
    }
  }
}

Place CoarseGrid::placeOf(int layer, Point at) const {
  return {layer, std::clamp((at.x - origin_.x) / side_, 0, columns_ - 1),
          std::clamp((at.y - origin_.y) / side_, 0, rows_ - 1)};
}

Point CoarseGrid::pointOf(Place place) const {
  return origin_ + Point{place.column * side_ + side_ / 2, place.row * side_ + side_ / 2};
}

std::vector<uint32_t> CoarseGrid::blockedStrips(const GridPlan& fine,
                                                std::span<const Obstacle> obstacles) const {
  std::vector<uint32_t> blocked(capacity_.size());
  shareOut(std::ssize(obstacles), kCellsPerChunk, [&](int, int32_t i) {
    const Obstacle& obstacle = obstacles[i];
    const int l = obstacle.layer < fine.layers().front().layer ? -1 : fine.find(obstacle.layer);
    if (l < 0) return;
    const GridLayer& layer = fine.layers()[l];
    const Box box = grown(obstacle.box, layer.pitch - layer.halfWidth - 1);
    const Place low = placeOf(l, box.low());
    const Place high = placeOf(l, box.high());
    for (Place p = low; p.row <= high.row; ++p.row) {
      for (p.column = low.column; p.column <= high.column; ++p.column) {
        const Box part = moved(box, Point{side_ / 2, side_ / 2} - pointOf(p));
        const auto strip = [this](Coord at) {
          return std::clamp<int64_t>(int64_t{at} * kStrips / side_, 0, kStrips - 1);
        };
        const auto first = strip(layer.isVertical ? part.xlo : part.ylo);
        const auto last = strip(layer.isVertical ? part.xhi : part.yhi);
        Atomic::setBits(blocked[indexOf(p)], (~0U << first) & (~0U >> (kStrips - 1 - last)));
      }
    }
  });
  return blocked;
}

void CoarseGrid::countFreeTracks(const GridPlan& fine, std::span<const uint32_t> blocked) {
  const int layersPerChunk = 1 + kCellsPerChunk / (rows_ * columns_);
  shareOut(std::ssize(fine.layers()), layersPerChunk, [&](int, int32_t l) {
    const bool vertical = fine.layers()[l].isVertical;
    const Axis& tracks = vertical ? fine.layers()[l].x : fine.layers()[l].y;
    const int length = vertical ? rows_ : columns_;
    // By line of cells, then by strip.
    std::vector<std::array<int, kStrips>> tracksIn(vertical ? columns_ : rows_);
    for (const Coord track : std::span(tracks.at, tracks.count)) {
      const Coord offset = track - (vertical ? origin_.x : origin_.y);
      ++tracksIn[offset / side_][int64_t{offset % side_} * kStrips / side_];
    }
    for (int line = 0; line < std::ssize(tracksIn); ++line) {
      const auto cellAt = [&](int k) {
        return indexOf(vertical ? Place{l, line, k} : Place{l, k, line});
      };
      const int all = std::reduce(tracksIn[line].begin(), tracksIn[line].end());
      for (int k = 0; k < length; ++k) {
        // A step runs from its cell into the next.
        uint32_t strips = blocked[cellAt(k)] | blocked[cellAt(std::min(k + 1, length - 1))];
        int free = all;
        for (; strips != 0; strips &= strips - 1) free -= tracksIn[line][std::countr_zero(strips)];
        const int few = std::min(free, kFewTracks);
        capacity_[cellAt(k)] = few * kParts + (free - few) * (kParts * kUsablePercent / 100);
      }
    }
  });
}

void CoarseGrid::expectLocal(Point from, Point to) {
  const Box box = boxOf(from, to);
  const Place low = placeOf(0, box.low());
  const Place high = placeOf(0, box.high());
  const int64_t cells = int64_t{high.column - low.column + 1} * (high.row - low.row + 1);
  const auto parts = [&](Coord length) {
    const int64_t withPin = length + int64_t{kPitchesPerPin} * plan_.pitch();
    return static_cast<Coord>(kParts * withPin / side_ / cells);
  };
  const Point share{parts(box.dx()), parts(box.dy())};
  for (Place p = low; p.row <= high.row; ++p.row) {
    for (p.column = low.column; p.column <= high.column; ++p.column) {
      Atomic::add(local_[indexOf(p)].x, share.x);
      Atomic::add(local_[indexOf(p)].y, share.y);
    }
  }
}

void CoarseGrid::settleLocal() {
  const int squaresPerChunk = kCellsPerChunk / static_cast<int>(plan_.layers().size());
  shareOut(std::ssize(local_), squaresPerChunk, [this](int, int32_t square) {
    for (const int fillPercent : {kLocalFillPercent, kMostLocalPercent}) {
      for (int l = 0; l < std::ssize(plan_.layers()); ++l) {
        const GridLayer& layer = plan_.layers()[l];
        if (!layer.carriesWires()) continue;
        const size_t cell = indexOf({l, 0, 0}) + square;
        Coord& left = layer.isVertical ? local_[square].y : local_[square].x;
        const int32_t laid = std::min(left, capacity_[cell] * fillPercent / 100 - demand_[cell]);
        demand_[cell] += laid;
        left -= laid;
      }
    }
  });
  shareOut(std::ssize(words_), kCellsPerChunk, [this](int, int32_t i) { updateWord(i); });
}

template <class Visit>
void CoarseGrid::forEachStep(std::span<const Place> corners, Visit visit) const {
  for (size_t i = 1; i < corners.size(); ++i) {
    const Place a = corners[i - 1];
    const Place b = corners[i];
    // A step belongs to the cell at its low end.
    Place p{a.layer, std::min(a.column, b.column), std::min(a.row, b.row)};
    const int steps = std::abs(a.column - b.column) + std::abs(a.row - b.row);
    for (int k = 0; k < steps; ++k, ++(a.row == b.row ? p.column : p.row)) visit(indexOf(p));
  }
}

void CoarseGrid::load(std::span<const std::span<const Place>> paths, int wires) {
  const auto shareOutSteps = [&](auto visit) {
    shareOut(std::ssize(paths), kPathsPerChunk,
             [&](int, int32_t k) { forEachStep(paths[k], visit); });
  };
  shareOutSteps([&](size_t i) { Atomic::add(demand_[i], wires * kParts); });
  shareOutSteps([this](size_t i) { updateWord(i); });
}

int CoarseGrid::overfullSteps(std::span<const Place> corners, bool onlyWays) const {
  int count = 0;
  forEachStep(corners, [&](size_t i) {
    count += demand_[i] > capacity_[i] && (!onlyWays || isOnlyWay_[i]) ? 1 : 0;
  });
  return count;
}

int CoarseGrid::stepsWithoutTracks(std::span<const Place> corners) const {
  int count = 0;
  forEachStep(corners, [&](size_t i) { count += capacity_[i] == 0 ? 1 : 0; });
  return count;
}

void CoarseGrid::blameOverfull() {
  for (size_t i = 0; i < words_.size(); ++i) {
    if (demand_[i] <= capacity_[i]) continue;
    words_[i] = cell::withMoreHistory(words_[i], true);
    updateWord(i);
  }
}

void CoarseGrid::updateWord(size_t i) {
  const int64_t percent = int64_t{demand_[i] + kParts / 2} * 100 / std::max(capacity_[i], 1);
  const auto history = static_cast<Cell>(
      std::clamp<int64_t>((percent - kFreePercent) / kPercentPerHistory, 0, cell::kMaxHistory));
  // Dear but never blocked, since the estimate may be wrong.
  const Cell wires = cell::unit(Element::kEast) | cell::unit(Element::kNorth);
  Cell pressure = demand_[i] + kParts > capacity_[i] ? wires : 0;
  if (capacity_[i] == 0 || (pressure != 0 && isOnlyWay_[i])) pressure = cell::saturating(wires);
  Atomic::update(words_[i], [&](Cell seen) {
    return pressure | history << cell::kHistoryShift | cell::flaws(seen) << cell::kFlawShift;
  });
}

}  // namespace mikami
