#include "router/check/plate_gathering.hpp"

#include <utility>
#include <vector>

#include "router/grid/tiling.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// One thread copies fewer in about the time that it takes to call the others.
constexpr size_t kPlatesThatRepayThreads = 8192;
/// So many plates and their index fit the nearest cache.
constexpr size_t kPlatesPerTile = 256;

size_t countOf(std::span<const PlatesByLayer> ofThreads, LayerId layer) {
  size_t count = 0;
  for (const PlatesByLayer& plates : ofThreads) count += plates[layer].size();
  return count;
}

/// A counting sort by `binOf(plate)`, which keeps the order within each bin.
template <class BinOf>
void gather(std::span<PlatesByLayer> ofThreads, LayerId layer, int bins, BinOf binOf, Plates& all) {
  const size_t count = countOf(ofThreads, layer);
  const int chunk = count < kPlatesThatRepayThreads ? INT32_MAX : 1;
  std::vector<std::vector<size_t>> places(ofThreads.size());
  shareOut(std::ssize(ofThreads), chunk, [&](int, int32_t i) {
    places[i].resize(bins);
    for (const Plate& plate : ofThreads[i][layer]) ++places[i][binOf(plate)];
  });
  size_t next = all.size();
  for (int bin = 0; bin < bins; ++bin) {
    for (std::vector<size_t>& own : places) next += std::exchange(own[bin], next);
  }
  resizeLarge(all, next);
  shareOut(std::ssize(ofThreads), chunk, [&](int, int32_t i) {
    for (const Plate& plate : std::exchange(ofThreads[i][layer], {}))
      all[places[i][binOf(plate)]++] = plate;
  });
}

}  // namespace

void gatherInOrder(std::span<PlatesByLayer> ofThreads, LayerId layer, Plates& all) {
  gather(
      ofThreads, layer, 1, [](const Plate&) { return 0; }, all);
}

void gatherByPlace(std::span<PlatesByLayer> ofThreads, LayerId layer, const Box& die, Plates& all) {
  const auto tiles = static_cast<int64_t>(countOf(ofThreads, layer) / kPlatesPerTile);
  const Tiling tiling = Tiling::of(die, 1, tiles + 1);
  const auto tileOf = [tiling](const Plate& plate) {
    return tiling.span(boxOf(plate.box.centre())).tile(0);
  };
  gather(ofThreads, layer, tiling.count(), tileOf, all);
}

}  // namespace mikami
