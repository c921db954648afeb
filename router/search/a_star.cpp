#include "router/search/a_star.hpp"

namespace mikami {
namespace {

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
  ChipSearch(Window& window, BucketQueue<RailCell>& queue, const RailTable& rails,
             const PenaltyTable& penalties)
      : window_(window),
        queue_(queue),
        railTable_(rails),
        penalties_(penalties),
        best_(window),
        rails_(rails.data()),
        cells_(window.cells),
        labels_(window.labels),
        via_(window.costs.via) {}

  [[gnu::flatten]] void run(std::span<const AStar::Start> starts, Cost leastEnd) {
    std::fill_n(labels_, window_.cellCount(), kUnreached);
    best_.setLeastEnd(leastEnd);
    for (const auto [index, cost] : starts) {
      const Place place = window_.placeOf(index);
      reach(railTable_.columnOf(place), railTable_.rowOf(place), index, cost);
    }
    queue_.drain([&] { return best_.bound(); }, [&](const RailCell& entry) { expand(entry); });
  }

 private:
  void reach(int column, int row, int index, Cost cost) {
    if (cost >= costOf(labels_[index])) return;
    const Cost estimate = cost + leftFrom(rails_[column], rails_[row]);
    if (estimate > best_.bound()) return;
    labels_[index] = labelOf(cost);
    queue_.push(estimate, {column, row, cost});
  }

  /// A step belongs to the cell and the rail at its low end.
  [[nodiscard]] Cost wire(const Rail& rail, int index, Element element) const {
    return rail.metalFrom(cells_[index]) + penalties_.of(cells_[index], element);
  }

  [[nodiscard]] Cost via(int lower, int upper) const {
    return via_ + penalties_.of(cells_[lower], Element::kUp) +
           penalties_.of(cells_[upper], Element::kDown);
  }

  [[nodiscard]] int indexAt(int column, int row) const {
    return rails_[column].offset + rails_[row].offset;
  }

  void expand(const RailCell& entry) {
    const int column = entry.column;
    const int row = entry.row;
    const Cost cost = entry.cost;
    const int index = indexAt(column, row);
    if (cost > costOf(labels_[index])) return;
    best_.arrive(index, cost);
    if (const Rail& west = rails_[column - 1]; west.leadsOn()) {
      reach(column - 1, row, index - 1, cost + wire(west, index - 1, Element::kEast));
    }
    const Rail& x = rails_[column];
    if (x.leadsOn()) reach(column + 1, row, index + 1, cost + wire(x, index, Element::kEast));
    if (const Rail& south = rails_[row - 1]; south.leadsOn()) {
      const int next = indexAt(column, row - 1);
      reach(column, row - 1, next, cost + wire(south, next, Element::kNorth));
    }
    const Rail& y = rails_[row];
    if (y.leadsOn()) {
      reach(column, row + 1, indexAt(column, row + 1), cost + wire(y, index, Element::kNorth));
    }
    if ((x.below | y.below) >= 0) {
      const int next = indexAt(x.below, y.below);
      reach(x.below, y.below, next, cost + via(next, index));
    }
    if ((x.above | y.above) >= 0) {
      const int next = indexAt(x.above, y.above);
      reach(x.above, y.above, next, cost + via(index, next));
    }
  }

  Window& window_;
  BucketQueue<RailCell>& queue_;
  const RailTable& railTable_;
  const PenaltyTable& penalties_;
  BestPath best_;
  // Copies, which a store to a label cannot be taken to change.
  const Rail* rails_;
  const Cell* cells_;
  Label* labels_;
  Cost via_;
};

class PlainSearch {
 public:
  PlainSearch(Window& window, BucketQueue<Waiting>& queue, std::vector<Cost>& onLines)
      : window_(window), queue_(queue), best_(window), onLines_(onLines) {}

  void run(std::span<const AStar::Start> starts, Cost leastEnd) {
    std::fill_n(window_.labels, window_.cellCount(), kUnreached);
    std::fill_n(window_.departures, window_.cellCount(), kUnreached);
    onLines_.assign(kHeadings * window_.cellCount(), kUnreachable);
    best_.setLeastEnd(leastEnd);
    for (const auto [index, cost] : starts) {
      const Place place = window_.placeOf(index);
      depart(place, index, cost);
      stop(place, index, cost);
    }
    queue_.drain([&] { return best_.bound(); }, [&](const Waiting& entry) { expand(entry); });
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
    queue_.push(estimate, Waiting::at(place, cost));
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
  [[gnu::always_inline]] void follow(const Waiting& from) {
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
    queue_.push(estimate, Waiting::at(to, cost, kHeading));
  }

  [[gnu::always_inline]] void expand(const Waiting& entry) {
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
  BucketQueue<Waiting>& queue_;
  BestPath best_;
  std::vector<Cost>& onLines_;
};

}  // namespace

void AStar::run(Window& window) {
  const Cost leastEnd = findEnds(window);
  if (window.isPlain()) {
    plainQueue_.begin(window.costs);
    PlainSearch(window, plainQueue_, onLines_).run(starts_, leastEnd);
    return;
  }
  rails_.fill(window);
  penalties_.fill(window.costs);
  chipQueue_.begin(window.costs);
  ChipSearch(window, chipQueue_, rails_, penalties_).run(starts_, leastEnd);
}

Cost AStar::findEnds(Window& window) {
  for (int l = 0; l < window.layerCount; ++l) window.layers[l].leastEnd = kUnreachable;
  starts_.clear();
  forEachStartAndEnd(
      window,
      [&](int index, Cost cost) {
        starts_.push_back({index, cost});
      },
      [&](int index, Cost cost) {
        Cost& end = window.layers[window.placeOf(index).layer].leastEnd;
        end = std::min(end, cost);
      });
  const Cost least = window.leastEnd();
  for (int l = 0; l < window.layerCount; ++l) window.boundLayer(l, least);
  return least;
}

}  // namespace mikami
