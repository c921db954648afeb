#include "router/search/a_star.hpp"

namespace mikami {
namespace {

using Entry = BucketQueue::Entry;

/// The best path so far, and the bound that it sets.
class BestPath {
 public:
  explicit BestPath(Window& window) : window_(window) {}

  /// Until this is known, the bound is only the higher for it.
  void setLeastEnd(Cost cost) { leastEnd_ = cost; }
  /// The most that a path may cost at the target's edge.
  [[nodiscard]] Cost bound() const { return bound_; }

  [[gnu::always_inline]] void arrive(int index, Cost cost) {
    if ((window_.cells[index] & (cell::kTargetLine | cell::kPinGate)) == 0) return;
    const Arrival arrival = arrivalOf(cost + window_.endCost(index, true), index);
    if (arrival >= window_.best) return;
    window_.best = arrival;
    bound_ = arrivalCost(arrival) - leastEnd_;
  }

 private:
  Window& window_;
  Cost leastEnd_ = 0;
  Cost bound_ = kUnreachable;
};

class ChipSearch {
 public:
  ChipSearch(Window& window, BucketQueue& queue) : window_(window), queue_(queue), best_(window) {}

  void run() {
    std::fill_n(window_.labels, window_.cellCount(), kUnreached);
    best_.setLeastEnd(
        forEachStart(window_, [&](int index, Cost cost) { reach(window_.placeOf(index), cost); }));
    queue_.drain([&] { return best_.bound(); }, [&](const Entry& entry) { expand(entry); });
  }

 private:
  [[gnu::always_inline]] void reach(Place place, Cost cost) {
    Label& label = window_.labels[window_.indexOf(place)];
    if (cost >= costOf(label)) return;
    const Cost estimate = cost + window_.leftFrom(place);
    if (estimate > best_.bound()) return;
    label = labelOf(cost);
    queue_.push(estimate, place, cost);
  }

  template <Move Direction>
  [[gnu::always_inline]] void follow(Place from, int index, Cost cost) {
    Place to;
    const Cost step = window_.step(from, index, Direction, to);
    if (step < kUnreachable) reach(to, cost + step);
  }

  [[gnu::always_inline]] void expand(const Entry& entry) {
    const Place place = entry.place();
    const int index = window_.indexOf(place);
    if (entry.cost > costOf(window_.labels[index])) return;
    best_.arrive(index, entry.cost);
    follow<Move::kWest>(place, index, entry.cost);
    follow<Move::kEast>(place, index, entry.cost);
    follow<Move::kSouth>(place, index, entry.cost);
    follow<Move::kNorth>(place, index, entry.cost);
    follow<Move::kDown>(place, index, entry.cost);
    follow<Move::kUp>(place, index, entry.cost);
  }

  Window& window_;
  BucketQueue& queue_;
  BestPath best_;
};

class PlainSearch {
 public:
  PlainSearch(Window& window, BucketQueue& queue, std::vector<Cost>& onLines)
      : window_(window), queue_(queue), best_(window), onLines_(onLines) {}

  void run() {
    std::fill_n(window_.labels, window_.cellCount(), kUnreached);
    std::fill_n(window_.departures, window_.cellCount(), kUnreached);
    onLines_.assign(kHeadings * window_.cellCount(), kUnreachable);
    best_.setLeastEnd(forEachStart(window_, [&](int index, Cost cost) {
      const Place place = window_.placeOf(index);
      depart(place, index, cost);
      stop(place, index, cost);
    }));
    queue_.drain([&] { return best_.bound(); }, [&](const Entry& entry) { expand(entry); });
  }

 private:
  [[gnu::always_inline]] void depart(Place place, int index, Cost cost) {
    if (cost >= costOf(window_.departures[index])) return;
    const Point at = window_.pointOf(place);
    const Cost inX = window_.leftInX(at.x);
    const Cost inY = window_.leftInY(at.y);
    const Cost estimate =
        cost + std::max(inX, inY) + window_.leftOffLine(place.layer, std::min(inX, inY));
    if (estimate > best_.bound()) return;
    window_.departures[index] = labelOf(cost);
    queue_.push(estimate, place, cost);
  }

  /// A line may end at the cell, in the target, a bend or a via.
  [[gnu::always_inline]] void stop(Place place, int index, Cost cost) {
    if (cost >= costOf(window_.labels[index])) return;
    window_.labels[index] = labelOf(cost);
    best_.arrive(index, cost);
    depart(place, index, cost + window_.costs.bend);
    place.layer = 1 - place.layer;
    const int other = window_.indexOf(place);
    const Cost there = cost + window_.costs.via + plain::priceOf(window_.cells[other]);
    if (there >= kUnreachable) return;
    best_.arrive(other, there);
    depart(place, other, there);
  }

  template <Move Direction>
  [[gnu::always_inline]] void follow(const Entry& from) {
    constexpr auto kHeading = static_cast<Stance>(Direction);
    constexpr bool kIsRow = elementOf(Direction) == Element::kEast;
    Place to;
    if (from.stance != kHeading && from.stance != Stance::kReady) return;
    if (!window_.leads(from.place(), Direction, to)) return;
    const int index = window_.indexOf(to);
    const Cost cost = from.cost + plain::priceOf(window_.cells[index]);
    Cost& onLine = onLines_[kHeadings * index + static_cast<int>(kHeading)];
    // A line that is dearer than a bend here is of no use.
    if (cost >= onLine || cost > costOf(window_.labels[index]) + window_.costs.bend) return;
    const Point at = window_.pointOf(to);
    const Cost inX = window_.leftInX(at.x);
    const Cost inY = window_.leftInY(at.y);
    const Cost estimate =
        cost + (kIsRow ? inX : inY) + window_.leftOffLine(to.layer, kIsRow ? inY : inX);
    if (estimate > best_.bound()) return;
    onLine = cost;
    queue_.push(estimate, to, cost, kHeading);
  }

  [[gnu::always_inline]] void expand(const Entry& entry) {
    const Place place = entry.place();
    const int index = window_.indexOf(place);
    if (entry.stance == Stance::kReady) {
      if (entry.cost > costOf(window_.departures[index])) return;
    } else {
      if (entry.cost > onLines_[kHeadings * index + static_cast<int>(entry.stance)]) return;
      stop(place, index, entry.cost);
      if (entry.cost >= costOf(window_.departures[index])) return;
    }
    follow<Move::kWest>(entry);
    follow<Move::kEast>(entry);
    follow<Move::kSouth>(entry);
    follow<Move::kNorth>(entry);
  }

  Window& window_;
  BucketQueue& queue_;
  BestPath best_;
  std::vector<Cost>& onLines_;
};

}  // namespace

void AStar::run(Window& window) {
  queue_.begin(window.costs);
  if (window.isPlain()) {
    PlainSearch(window, queue_, onLines_).run();
  } else {
    ChipSearch(window, queue_).run();
  }
}

}  // namespace mikami
