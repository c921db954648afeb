#include "router/search/lee.hpp"

#include <functional>
#include <queue>
#include <vector>

namespace mikami {

Arrival leeSearch(const Window& window) {
  std::vector<Cost> reached(window.cellCount(), kUnreachable);
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> wave;
  const auto reach = [&](int index, Cost cost) {
    if (cost >= reached[index]) return;
    reached[index] = cost;
    wave.push(arrivalOf(cost, index));
  };
  for (int index = 0; index < window.cellCount(); ++index) {
    reach(index, window.endCost(index, false));
  }
  Arrival best = kNoArrival;
  while (!wave.empty() && arrivalCost(wave.top()) <= arrivalCost(best)) {
    const Cost cost = arrivalCost(wave.top());
    const int index = arrivalCell(wave.top());
    wave.pop();
    if (cost > reached[index]) continue;
    best = std::min(best, arrivalOf(cost + window.endCost(index, true), index));
    const Place place = window.placeOf(index);
    for (int move = 0; move < kMoveCount; ++move) {
      Place to;
      const Cost step = window.step(place, index, static_cast<Move>(move), to);
      if (step < kUnreachable) reach(window.indexOf(to), cost + step);
    }
  }
  return best;
}

}  // namespace mikami
