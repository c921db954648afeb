#include "tools/generate/generate_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "io/text/text_file.hpp"
#include "router/model/errors.hpp"
#include "tools/generate/random.hpp"

namespace mikami {
namespace {

using generate::Random;

// Those of the larger public benchmarks.
constexpr int32_t kBendPenalty = 10;
constexpr int32_t kViaPenalty = 20;
constexpr int32_t kLargestObstacle = 16;
/// By default, wire fills about one cell in this many.
constexpr int64_t kCellsPerWireCell = 40;
/// With more pins than one in this many cells, there would soon be no free place to draw.
constexpr int64_t kLeastCellsPerPin = 8;
constexpr int32_t kMaxWeight = 1'000'000;
constexpr size_t kMaxShares = 100;

/// Takes the number before the next `separator`, or the end, off the text.
int32_t takeNumber(std::string_view& text, char separator, int32_t most, std::string_view what) {
  const std::string_view word = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  int32_t value = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || stop != word.data() + word.size() || value < 1 || value > most) {
    throw InputError(fmt::format("{} must be from 1 to {}, not {}", what, most, shown(word)));
  }
  return value;
}

void addObstacles(int32_t percent, Random& random, GridBenchmark& grid) {
  for (auto left = static_cast<int64_t>(grid.cellCount()) * percent / 100; left > 0;) {
    const GridCell corner{random.between(0, 1), random.between(0, grid.width - 1),
                          random.between(0, grid.height - 1)};
    const int32_t right = std::min(corner.x + random.between(1, kLargestObstacle), grid.width);
    const int32_t top = std::min(corner.y + random.between(1, kLargestObstacle), grid.height);
    for (int32_t y = corner.y; y < top; ++y) {
      for (int32_t x = corner.x; x < right && left > 0; ++x) {
        int16_t& cost = grid.costs[grid.indexOf({corner.layer, x, y})];
        left -= cost != GridBenchmark::kBlocked ? 1 : 0;
        cost = GridBenchmark::kBlocked;
      }
    }
  }
}

class NetMaker {
 public:
  NetMaker(const GridOptions& options, Random& random, const GridBenchmark& grid)
      : shares_(options.lengths), random_(random), grid_(grid) {
    for (LengthShare& share : shares_) {
      share.longest = std::min(share.longest, grid.width + grid.height - 2);
      totalWeight_ += share.weight;
    }
  }

  [[nodiscard]] int64_t meanLength() const {
    int64_t sum = 0;
    for (const LengthShare& share : shares_) sum += int64_t{share.longest} * share.weight;
    return sum / totalWeight_ / 2 + 1;
  }

  GridNet next(int32_t id) {
    auto share = shares_.begin();
    for (int32_t lot = random_.between(1, totalWeight_); lot > share->weight; ++share) {
      lot -= share->weight;
    }
    while (true) {
      const GridCell from{random_.between(0, 1), random_.between(0, grid_.width - 1),
                          random_.between(0, grid_.height - 1)};
      const int32_t length = random_.between(1, share->longest);
      const int32_t dx = random_.between(-length, length);
      const int32_t dy = (length - std::abs(dx)) * (2 * random_.between(0, 1) - 1);
      const GridCell to{random_.between(0, 1), from.x + dx, from.y + dy};
      if (!isFree(from) || !isFree(to)) continue;
      pins_.insert({grid_.indexOf(from), grid_.indexOf(to)});
      return {id, from, to};
    }
  }

 private:
  [[nodiscard]] bool isFree(GridCell cell) const {
    return cell.x >= 0 && cell.x < grid_.width && cell.y >= 0 && cell.y < grid_.height &&
           !grid_.isBlocked(cell) && !pins_.contains(grid_.indexOf(cell));
  }

  std::vector<LengthShare> shares_;
  int32_t totalWeight_ = 0;
  Random& random_;
  const GridBenchmark& grid_;
  std::unordered_set<size_t> pins_;
};

}  // namespace

void parseGridSize(std::string_view text, GridOptions& options) {
  constexpr int32_t kLeastSide = 8;  // Leaves room for pins between the obstacles.
  const bool isSquare = text.find('x') == std::string_view::npos;
  options.width = takeNumber(text, 'x', GridBenchmark::kMaxSide, "the width");
  options.height =
      isSquare ? options.width : takeNumber(text, '\0', GridBenchmark::kMaxSide, "the height");
  if (std::min(options.width, options.height) < kLeastSide ||
      options.width * options.height > GridBenchmark::kMaxCellsPerLayer) {
    throw InputError(fmt::format("a side needs at least {} cells, and a layer may have {}",
                                 kLeastSide, GridBenchmark::kMaxCellsPerLayer));
  }
}

std::vector<LengthShare> parseLengthShares(std::string_view text) {
  std::vector<LengthShare> shares;
  do {
    const int32_t longest = takeNumber(text, ':', 2 * GridBenchmark::kMaxSide, "a length");
    shares.push_back({longest, takeNumber(text, ',', kMaxWeight, "a weight")});
    if (shares.size() > kMaxShares)
      throw InputError(fmt::format("give at most {} lengths", kMaxShares));
  } while (!text.empty());
  return shares;
}

GridBenchmark generateGrid(const GridOptions& options) {
  GridBenchmark grid{options.width, options.height, kBendPenalty, kViaPenalty, {}, {}};
  const auto cells = static_cast<int64_t>(grid.cellCount());
  const int64_t mostNets = cells / kLeastCellsPerPin / 2;
  if (options.nets > mostNets) {
    throw InputError(fmt::format("a grid of this size holds at most {} nets", mostNets));
  }
  grid.costs.assign(cells, 1);
  Random random(options.seed);
  addObstacles(options.obstaclePercent, random, grid);
  NetMaker maker(options, random, grid);
  const int64_t nets =
      options.nets ? *options.nets : cells / kCellsPerWireCell / maker.meanLength() + 1;
  for (int32_t id = 1; id <= nets; ++id) grid.nets.push_back(maker.next(id));
  return grid;
}

}  // namespace mikami
