#include "router/eco/wires/piece_tree.hpp"

#include <algorithm>
#include <cstdlib>

namespace mikami {
namespace {

int64_t priceOf(const Spot& a, const Spot& b) {
  const Box common = overlap(a.box, b.box);
  return int64_t{std::max(-common.dx(), 0)} + std::max(-common.dy(), 0) +
         std::abs(a.height - b.height) + a.toll + b.toll;
}

/// Prim's algorithm, a piece at a time. Each pair has the spot that was reached earlier first.
std::vector<SpotPair> spanningPairs(std::span<const Spot> spots, int32_t start) {
  struct Waiting {
    int32_t spot = 0;
    int32_t nearest = 0;
    int64_t price = INT64_MAX;
  };
  std::vector<Waiting> waiting;
  waiting.reserve(spots.size());
  for (int32_t i = 0; i < std::ssize(spots); ++i) waiting.push_back({i});
  std::vector<SpotPair> pairs;
  for (int32_t piece = spots[start].piece;;) {
    std::erase_if(waiting, [&](const Waiting& w) { return spots[w.spot].piece == piece; });
    if (waiting.empty()) return pairs;
    auto own = std::ranges::lower_bound(spots, piece, {}, &Spot::piece);
    for (; own != spots.end() && own->piece == piece; ++own) {
      for (Waiting& other : waiting) {
        const int64_t price = priceOf(*own, spots[other.spot]);
        if (price < other.price)
          other = {other.spot, static_cast<int32_t>(own - spots.begin()), price};
      }
    }
    const Waiting next = std::ranges::min(waiting, {}, &Waiting::price);
    pairs.push_back({next.nearest, next.spot});
    piece = spots[next.spot].piece;
  }
}

}  // namespace

std::vector<SpotPair> joinPieces(std::span<const Spot> spots, std::span<const uint8_t> isNeeded) {
  const auto start =
      std::ranges::find_if(spots, [&](const Spot& spot) { return isNeeded[spot.piece] != 0; });
  if (start == spots.end()) return {};
  std::vector<SpotPair> all = spanningPairs(spots, static_cast<int32_t>(start - spots.begin()));
  std::vector<uint8_t> leadsOn(isNeeded.begin(), isNeeded.end());
  std::vector<SpotPair> pairs;
  std::ranges::reverse(all);
  for (const SpotPair& pair : all) {
    if (leadsOn[spots[pair.back()].piece] == 0) continue;
    leadsOn[spots[pair.front()].piece] = 1;
    pairs.push_back(pair);
  }
  return pairs;
}

}  // namespace mikami
