#include "router/assess/blocked_pins.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "router/assess/congestion.hpp"
#include "router/check/metal/box_index.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A stub, a via and its patch end within this many pitches of their pin.
constexpr Coord kAccessPitches = 3;
/// Walls further from an open pin than this are not its own.
constexpr Coord kFarthestWallPitches = 64;
/// A pin is entered on its own layer, or through the cut layer to the next metal.
constexpr int32_t kAccessLayers = 2;
/// Enough for a wall on every side and a lid, on two layers.
constexpr size_t kMostBlockers = 10;
/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kShapesPerChunk = 4096;

/// Searches the fixed shapes around a place.
class Surroundings {
 public:
  /// It knows only what can lie within reach of the violations.
  Surroundings(const Technology& tech, std::span<const Shape> fixed,
               std::span<const Violation> violations)
      : pitch_(finestPitch(tech)) {
    index_.build(violations, [this](const Violation& v) {
      return v.kind == ViolationKind::kOpen ? grown(v.first.box, reachOf(kFarthestWallPitches))
                                            : grown(v.box, reachOf(kAccessPitches));
    });
    std::vector<uint8_t> isNear(fixed.size());
    shareOut(std::ssize(fixed), kShapesPerChunk, [&](int, int32_t i) {
      isNear[i] = index_.anyTouching(fixed[i].box, [](int32_t) { return true; }) ? 1 : 0;
    });
    for (size_t i = 0; i < fixed.size(); ++i) {
      if (isNear[i] != 0) fixed_.push_back(fixed[i]);
    }
    index_.build(fixed_, &Shape::box);
  }

  /// The pin that the net's metal is entering at the violation, if any.
  [[nodiscard]] std::optional<Shape> pinAt(const Violation& violation, int32_t net) const {
    const std::vector<Shape> pins = nearest(
        {violation.layer, violation.box}, kAccessPitches,
        [net](const Shape& shape) { return shape.kind == ShapeKind::kPin && shape.owner == net; });
    return pins.empty() ? std::nullopt : std::optional(pins.front());
  }

  [[nodiscard]] std::vector<Shape> blockersOf(const Shape& pin) const {
    std::vector<Shape> found;
    for (Coord pitches = 1; found.empty() && pitches <= kFarthestWallPitches; pitches *= 2) {
      found = nearest({pin.layer, pin.box}, pitches,
                      [&pin](const Shape& shape) { return shape.owner != pin.owner; });
    }
    return found;
  }

 private:
  [[nodiscard]] Coord reachOf(Coord pitches) const {
    return static_cast<Coord>(std::min<int64_t>(int64_t{pitches} * pitch_, kMaxCoord));
  }

  /// The wanted shapes within reach of the place, those that cover most of it first.
  template <class Wanted>
  [[nodiscard]] std::vector<Shape> nearest(const LayerBox& place, Coord pitches,
                                           Wanted isWanted) const {
    std::vector<std::tuple<int64_t, int64_t, int32_t, int32_t>> ranked;
    index_.forEachTouching(grown(place.box, reachOf(pitches)), [&](int32_t index) {
      const Shape& shape = fixed_[index];
      const int32_t layersApart = std::abs(indexOf(shape.layer) - indexOf(place.layer));
      if (layersApart > kAccessLayers || !isWanted(shape)) return;
      const bool covers = intersects(shape.box, place.box);
      ranked.emplace_back(squaredDistance(shape.box, place.box),
                          covers ? -overlap(shape.box, place.box).area() : 0, layersApart, index);
    });
    std::ranges::sort(ranked);
    std::vector<Shape> shapes;
    shapes.reserve(ranked.size());
    for (const auto& rank : ranked) shapes.push_back(fixed_[std::get<3>(rank)]);
    return shapes;
  }

  std::vector<Shape> fixed_;
  Coord pitch_;
  BoxIndex index_;
};

/// The pin is not to blame for these, however near it is.
bool isBetweenTwoWiresOfOneNet(const Violation& violation) {
  const Shape& a = violation.first;
  const Shape& b = violation.second;
  return a.kind == ShapeKind::kRouted && b.kind == ShapeKind::kRouted && a.owner == b.owner &&
         a.box != b.box;
}

std::optional<BlockedPin> trace(const Surroundings& surroundings, const Violation& violation) {
  if (violation.kind == ViolationKind::kOpen) {
    return BlockedPin{violation.first, violation.kind, surroundings.blockersOf(violation.first)};
  }
  if (isBetweenRoutedNets(violation) || isBetweenTwoWiresOfOneNet(violation)) return std::nullopt;
  const bool isFirstRouted = violation.first.kind == ShapeKind::kRouted;
  if (!isFirstRouted && violation.second.kind != ShapeKind::kRouted) {
    // The net's pin itself touches other metal.
    return BlockedPin{violation.first, violation.kind, {violation.second}};
  }
  const Shape& routed = isFirstRouted ? violation.first : violation.second;
  const Shape& other = isFirstRouted ? violation.second : violation.first;
  const std::optional<Shape> pin = surroundings.pinAt(violation, routed.owner);
  if (!pin) return std::nullopt;
  BlockedPin blocked{*pin, violation.kind, {}};
  if (other.owner != routed.owner) blocked.blockers.push_back(other);
  return blocked;
}

void addBlocker(const Shape& shape, std::vector<Shape>& blockers) {
  const auto isSame = [&shape](const Shape& other) {
    return other.owner == shape.owner && other.layer == shape.layer && other.box == shape.box;
  };
  if (blockers.size() < kMostBlockers && std::ranges::none_of(blockers, isSame)) {
    blockers.push_back(shape);
  }
}

}  // namespace

std::vector<BlockedPin> findBlockedPins(const Design& design, std::span<const Shape> fixed,
                                        std::span<const Violation> violations) {
  const Surroundings surroundings(design.tech, fixed, violations);
  std::vector<BlockedPin> pins;
  std::map<std::pair<InstanceId, int32_t>, size_t> placeOfPin;
  for (const Violation& violation : violations) {
    const std::optional<BlockedPin> found = trace(surroundings, violation);
    if (!found) continue;
    const auto [entry, isNew] =
        placeOfPin.try_emplace({found->pin.instance, found->pin.item}, pins.size());
    if (isNew) pins.push_back({found->pin, found->kind, {}});
    for (const Shape& shape : found->blockers) addBlocker(shape, pins[entry->second].blockers);
  }
  return pins;
}

}  // namespace mikami
