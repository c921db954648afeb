#include "router/eco/repair/hindrances.hpp"

#include <set>

#include "router/eco/state/findings.hpp"

namespace mikami {
namespace {

/// A wire this near to an open pin, in pitches, can take the room for its via.
constexpr Coord kNearPin = 2;
/// Of the wires that may wall a net in, the nearest few tell the user where to look.
constexpr size_t kMostWalls = 4;

class HindranceFinder {
 public:
  explicit HindranceFinder(const Ground& ground)
      : ground_(ground), design_(ground.layout.design()), limits_(ground.limits) {}

  void trace(const Violation& violation) {
    const bool isOpen = violation.kind == ViolationKind::kOpen;
    const bool firstIsRouted = violation.first.kind == ShapeKind::kRouted;
    if (!isOpen && !firstIsRouted && violation.second.kind != ShapeKind::kRouted) return;
    net_ = NetId{isOpen || firstIsRouted ? violation.first.owner : violation.second.owner};
    hasCause_ = false;
    if (isOpen) {
      traceOpen(violation.first);
    } else {
      for (const Shape& shape : {violation.first, violation.second}) {
        if (shape.kind == ShapeKind::kRouted) traceWire(shape, between(shape.box, violation.box));
      }
    }
    if (hasCause_) return;
    for (const LayerId layer : limits_.given().frozenLayers) {
      add(LimitKind::kFrozenLayer, NetId::kNone, {layer, violation.box});
    }
    if (limits_.given().region)
      add(LimitKind::kRegion, NetId::kNone, {violation.layer, violation.box});
  }

  std::vector<Hindrance> take() { return std::move(found_); }

 private:
  void add(LimitKind kind, NetId owner, const LayerBox& place) {
    hasCause_ = true;
    const LayerId layer = kind == LimitKind::kFrozenLayer ? place.layer : LayerId::kNone;
    if (seen_.emplace(net_, kind, owner, layer).second)
      found_.push_back({net_, kind, owner, place});
  }

  /// The metal of the net that is fixed or frozen.
  [[nodiscard]] std::vector<Shape> lockedShapes(NetId id) const {
    const Net& net = design_.nets[id];
    Wiring locked = net.wiring;
    if (!limits_.isFrozen(id)) {
      locked.wires.resize(net.fixed.wires);
      locked.vias.resize(net.fixed.vias);
      locked.patches.resize(net.fixed.patches);
    }
    std::vector<Shape> shapes;
    appendShapes(design_.tech, locked, id, ShapeKind::kRouted, shapes);
    return shapes;
  }

  void addLocked(const Shape& shape) {
    const NetId owner{shape.owner};
    add(limits_.isFrozen(owner) ? LimitKind::kFrozenNet : LimitKind::kFixedWire, owner,
        {shape.layer, shape.box});
  }

  void traceWire(const Shape& wire, const Box& place) {
    for (const Shape& shape : lockedShapes(NetId{wire.owner})) {
      if (shape.layer == wire.layer && touches(shape.box, place)) addLocked(shape);
    }
    if (limits_.isFrozen(wire.layer))
      add(LimitKind::kFrozenLayer, NetId::kNone, {wire.layer, place});
    if (!contains(limits_.region(), place))
      add(LimitKind::kRegion, NetId::kNone, {wire.layer, place});
  }

  void traceOpen(const Shape& pin) {
    if (limits_.isFrozen(net_)) {
      add(LimitKind::kFrozenNet, net_, {pin.layer, pin.box});
      return;
    }
    if (!touches(limits_.region(), pin.box)) {
      add(LimitKind::kRegion, NetId::kNone, {pin.layer, pin.box});
      return;
    }
    std::vector<Shape> pins;
    appendPinShapes(design_, net_, pins);
    Box all = pin.box;
    for (const Shape& shape : pins) all = hull(all, shape.box);
    all = grown(all, kNearPin * ground_.frame.grid.pitch());
    std::vector<Shape> walls;
    for (const int32_t other : ground_.layout.near({all}).nets) {
      if (NetId{other} == net_) continue;
      std::ranges::copy_if(lockedShapes(NetId{other}), std::back_inserter(walls),
                           [&all](const Shape& shape) { return touches(shape.box, all); });
    }
    std::ranges::stable_sort(walls, {},
                             [&pin](const Shape& s) { return squaredDistance(s.box, pin.box); });
    const size_t stop = found_.size() + kMostWalls;
    for (size_t i = 0; i < walls.size() && found_.size() < stop; ++i) addLocked(walls[i]);
    // These may be only a part of the wall.
    hasCause_ = false;
  }

  const Ground& ground_;
  const Design& design_;
  const Limits& limits_;
  NetId net_ = NetId::kNone;
  bool hasCause_ = false;
  std::set<std::tuple<NetId, LimitKind, NetId, LayerId>> seen_;
  std::vector<Hindrance> found_;
};

}  // namespace

std::vector<Hindrance> findHindrances(const Ground& ground, std::span<const Violation> violations) {
  HindranceFinder finder(ground);
  for (const Violation& violation : violations) finder.trace(violation);
  return finder.take();
}

}  // namespace mikami
