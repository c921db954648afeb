#include "router/search/lee.hpp"

#include <utility>

#include "router/search/classic_mark.hpp"

namespace mikami {
namespace {

template <bool Plain>
class Wave {
 public:
  Wave(const Window& window, BucketQueue<Waiting>& queue, std::vector<Cost>& reached)
      : window_(window), queue_(queue), reached_(reached) {}

  Arrival run() {
    queue_.begin(window_.costs);
    reached_.assign(kStances * window_.cellCount(), kUnreachable);
    forEachStart(window_, [&](int index, Cost cost) {
      reach(window_.placeOf(index), Stance::kReady, cost);
      if constexpr (Plain) reach(window_.placeOf(index), Stance::kWest, cost);  // For a via.
    });
    queue_.drain([&] { return arrivalCost(best_); }, [&](const Waiting& entry) { expand(entry); });
    return best_;
  }

 private:
  static constexpr size_t kStances = Plain ? kHeadings + 1 : 1;

  Cost& reached(int index, Stance stance) {
    return reached_[kStances * index + (Plain ? static_cast<int>(stance) : 0)];
  }

  [[gnu::always_inline]] void reach(Place place, Stance stance, Cost cost) {
    Cost& known = reached(window_.indexOf(place), stance);
    if (cost >= known) return;
    known = cost;
    queue_.push(cost, Waiting::at(place, cost, stance));
  }

  template <Move Direction>
  [[gnu::always_inline]] void follow(const Waiting& from, int index) {
    Place to;
    if constexpr (Plain) {
      // A wire goes straight on or follows a bend or a via, and a via follows a wire.
      constexpr bool kIsVia = elementOf(Direction) == Element::kUp;
      constexpr auto kThen = kIsVia ? Stance::kReady : static_cast<Stance>(Direction);
      const bool isReady = from.stance == Stance::kReady;
      if (kIsVia ? isReady : !isReady && from.stance != kThen) return;
      if (!kIsVia && from.cost > reached(index, Stance::kReady)) return;  // A bend is cheaper.
      if (!window_.leads(from.place(), Direction, to)) return;
      const Cost price = plain::priceOf(window_.cells[window_.indexOf(to)]);
      reach(to, kThen, from.cost + price + (kIsVia ? window_.costs.via : 0));
    } else {
      const Cost step = window_.step(from.place(), index, Direction, to);
      if (step < kUnreachable) reach(to, Stance::kReady, from.cost + step);
    }
  }

  [[gnu::always_inline]] void expand(const Waiting& entry) {
    const int index = window_.indexOf(entry.place());
    if (entry.cost > reached(index, entry.stance)) return;
    best_ = std::min(best_, arrivalOf(entry.cost + window_.endCost(index, true), index));
    if constexpr (Plain) reach(entry.place(), Stance::kReady, entry.cost + window_.costs.bend);
    follow<Move::kWest>(entry, index);
    follow<Move::kEast>(entry, index);
    follow<Move::kSouth>(entry, index);
    follow<Move::kNorth>(entry, index);
    follow<Move::kDown>(entry, index);
    follow<Move::kUp>(entry, index);
  }

  const Window& window_;
  BucketQueue<Waiting>& queue_;
  std::vector<Cost>& reached_;
  Arrival best_ = kNoArrival;
};

/// Calls `visit(index)` on the cells of one end that the classic search may use.
template <class Visit>
void forEachOpenEnd(const Window& window, bool isTarget, Visit visit) {
  forEachMarkedCell(window, isTarget ? cell::kTargetLine : cell::kSourceLine, visit);
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    if (gate.isTarget == isTarget && !gate.isContested) visit(gate.cell);
  }
}

}  // namespace

Arrival Lee::search(const Window& window) {
  return window.isPlain() ? Wave<true>(window, wave_, reached_).run()
                          : Wave<false>(window, wave_, reached_).run();
}

bool Lee::findsOpenPath(const Window& window) {
  reached_.assign(window.cellCount(), kUnreachable);
  const auto reach = [&](Place place) {
    if (std::exchange(reached_[window.indexOf(place)], 0) != 0) flood_.push_back(place);
  };
  forEachOpenEnd(window, false, [&](int index) { reach(window.placeOf(index)); });
  while (!flood_.empty()) {
    const Place from = flood_.back();
    flood_.pop_back();
    for (int move = 0; move < kMoveCount; ++move) {
      Place to;
      if (leadsOpenly(window, window.cells, from, static_cast<Move>(move), to)) reach(to);
    }
  }
  bool isFound = false;
  forEachOpenEnd(window, true, [&](int index) { isFound = isFound || reached_[index] == 0; });
  return isFound;
}

}  // namespace mikami
