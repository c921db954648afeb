#include "router/eco/repair/rip_up.hpp"

#include "router/eco/state/findings.hpp"
#include "router/eco/wires/wire_edits.hpp"

namespace mikami {
namespace {

/// How far around a violation metal is removed, in pitches, and how much further in each attempt.
constexpr Coord kFirstRadius = 2;
constexpr Coord kRadiusPerAttempt = 1;
/// This near to its pin, in pitches, a net has few ways to choose from, so the other must move.
constexpr Coord kNearPin = 3;
/// From these attempts on, a violation also costs: the untouched net that it is with; the other
/// nets around it that are changed anyway; all nets around it.
constexpr int kMovesAnyNeighbour = 2;
constexpr int kClearsChangedNets = 2;
constexpr int kClearsAllNets = 3;
/// A net that is open although it had all the room there is has so many attempts in all.
constexpr int kTriesWithAllRoom = 3;

class RipUpChooser {
 public:
  RipUpChooser(const Ground& ground, const TakenNets& taken, int attempt, NetJobs& jobs)
      : ground_(ground),
        design_(ground.layout.design()),
        taken_(taken),
        attempt_(attempt),
        radius_((kFirstRadius + attempt * kRadiusPerAttempt) * ground.frame.grid.pitch()),
        jobs_(jobs) {}

  void addOpen(NetId net) {
    if (ground_.limits.isFrozen(net)) return;
    if (const auto taken = taken_.find(net); taken != taken_.end()) {
      // Only what can never move keeps a net open. It needs more room, or other places to land.
      if (taken->second.hadAllRoom && taken->second.failures >= kTriesWithAllRoom) return;
      for (const Point at : taken->second.landings) rip(net, boxOf(at), taken->second.reason);
    }
    const bool hasWires = !design_.nets[net].wiring.empty();
    jobs_.try_emplace(net, NetJob{hasWires ? ChangeReason::kPinsChanged : ChangeReason::kUnrouted});
  }

  void mend(const Violation& violation) {
    const Shape* first = &violation.first;
    const Shape* second = &violation.second;
    const bool firstMay = mayMove(*first, violation);
    const bool secondMay = mayMove(*second, violation);
    if (!firstMay && !secondMay) return;
    if (!firstMay || (secondMay && !isTaken(*first) && isTaken(*second))) std::swap(first, second);
    const bool isBlocked = second->kind != ShapeKind::kRouted;
    rip(NetId{first->owner}, placeOf(*first, violation),
        isBlocked ? ChangeReason::kBlocked : ChangeReason::kViolation);
    if (attempt_ == 0) return;
    if (firstMay && secondMay &&
        (isTaken(*second) || attempt_ >= kMovesAnyNeighbour || isNearPin(*first, violation))) {
      rip(NetId{second->owner}, placeOf(*second, violation), ChangeReason::kInTheWay);
    }
    if (attempt_ >= kClearsChangedNets) clearAround(violation);
  }

 private:
  [[nodiscard]] static Box placeOf(const Shape& shape, const Violation& violation) {
    return between(shape.box, violation.box);
  }

  [[nodiscard]] bool isTaken(const Shape& shape) const {
    return taken_.contains(NetId{shape.owner}) || jobs_.contains(NetId{shape.owner});
  }

  [[nodiscard]] bool mayLose(NetId net, const LayerBox& place) const {
    const Net& own = design_.nets[net];
    return !ground_.limits.isFrozen(net) &&
           withoutMetalAt(design_.tech, own, ground_.limits, {&place, 1}) != own.wiring;
  }

  [[nodiscard]] bool mayMove(const Shape& shape, const Violation& violation) const {
    return shape.kind == ShapeKind::kRouted &&
           mayLose(NetId{shape.owner}, {shape.layer, placeOf(shape, violation)});
  }

  [[nodiscard]] bool isNearPin(const Shape& shape, const Violation& violation) const {
    std::vector<Shape> pins;
    appendPinShapes(design_, NetId{shape.owner}, pins);
    const Box near = grown(violation.box, kNearPin * ground_.frame.grid.pitch());
    return std::ranges::any_of(pins, [&near](const Shape& pin) { return touches(pin.box, near); });
  }

  void rip(NetId net, const Box& place, ChangeReason reason) {
    jobs_.try_emplace(net, NetJob{reason})
        .first->second.places.push_back({LayerId::kNone, grown(place, radius_)});
  }

  void clearAround(const Violation& violation) {
    const Box centre = boxOf(violation.box.centre());
    const Box around = grown(centre, radius_ / 2);
    for (const int32_t i : ground_.layout.near({around}).nets) {
      const NetId net{i};
      if (!taken_.contains(net) && attempt_ < kClearsAllNets) continue;
      for (const int layer : {-kLayersToShape, 0, kLayersToShape}) {
        const int32_t index = indexOf(violation.layer) + layer;
        if (index < 0 || !mayLose(net, {static_cast<LayerId>(index), around})) continue;
        rip(net, centre, ChangeReason::kInTheWay);
        break;
      }
    }
  }

  const Ground& ground_;
  const Design& design_;
  const TakenNets& taken_;
  int attempt_;
  Coord radius_;
  NetJobs& jobs_;
};

}  // namespace

void chooseRipUps(const Ground& ground, std::span<const Violation> violations,
                  const TakenNets& taken, int attempt, NetJobs& jobs) {
  RipUpChooser chooser(ground, taken, attempt, jobs);
  for (const Violation& violation : violations) {
    if (violation.kind == ViolationKind::kOpen) chooser.addOpen(NetId{violation.first.owner});
  }
  for (const Violation& violation : violations) {
    if (violation.kind != ViolationKind::kOpen) chooser.mend(violation);
  }
}

}  // namespace mikami
