#include "router/access/access_finder.hpp"

#include <omp.h>

#include <algorithm>

#include "router/check/metal/box_index.hpp"

namespace mikami {
namespace {

/// More choices than this no longer help a pin, and cost time in every search near it.
constexpr size_t kMostAccessPoints = 24;
/// With this many, a pin does without the ones that are much dearer than its best.
constexpr size_t kEnoughAccessPoints = 4;
constexpr int kMuchDearerInPitches = 2;
/// With fewer, a pin also gets those that jog to the next track.
constexpr size_t kAmpleAccessPoints = 5;
/// With fewer, a pin also gets those that only some routes can use, at this price.
constexpr size_t kFewAccessPoints = 2;
constexpr int kLastResortInPitches = 4;
/// Dearer than a conflict, which negotiation sees and clears sooner than the checker's finding.
constexpr int kBareStubInPitches = 12;
/// Shapes further from a pin than this cannot matter to its via or stub.
constexpr int kSceneInPitches = 6;

constexpr auto kSameCell = [](const AccessPoint& a, const AccessPoint& b) {
  return a.cell == b.cell && a.layer == b.layer;
};
constexpr auto kSameVia = [](const AccessPoint& a, const AccessPoint& b) {
  return kSameCell(a, b) && a.via == b.via;
};

}  // namespace

AccessFinder::AccessFinder(const Design& design, const GridPlan& plan,
                           std::span<const ViaFigures> vias, std::span<const FigureRules> rules)
    : design_(design),
      plan_(plan),
      vias_(vias),
      rules_(rules),
      step_(placementStep(design)),
      pitch_(plan.pitch()),
      proposer_(design, plan, vias),
      checker_(design) {}

std::vector<AccessPoint> AccessFinder::find(std::span<const Shape> pin,
                                            std::span<const Shape> scene) {
  using Reach = AccessProposer::Reach;
  proposer_.setPin(pin);
  owner_ = pin.front().owner;
  gatherNearby(scene, kSceneInPitches);
  candidates_ = proposer_.propose(Reach::kNearestTracks);
  std::vector<AccessPoint> found;
  const auto leadsOnByVia = [&](const AccessPoint& a) { return a.hasVia() && leadsOn(a); };
  takeBest(found, kSameCell, leadsOnByVia);
  // Neighbours may leave room only for another via.
  if (std::ranges::none_of(found, &AccessPoint::pinPadIsBuried)) {
    takeBest(found, kSameVia, leadsOnByVia);
  }
  if (found.size() < kAmpleAccessPoints) {
    // The tracks over the pin may be taken by power wiring, or by the pins beside it.
    candidates_ = proposer_.propose(Reach::kNextTracks);
    takeBest(found, kSameCell, leadsOnByVia);
  }
  if (found.size() < kFewAccessPoints) {
    gatherNearby(scene, kFarSceneInPitches);
    candidates_ = proposer_.propose(Reach::kOverhang);
    takeBest(found, kSameCell, leadsOnByVia);
  }
  priceBareStubs(found);
  const bool hasFew = found.size() < kFewAccessPoints;
  // Stubs are taken apart from vias, since the search adds the price of a via.
  takeBest(found, kSameCell, [&](const AccessPoint& a) {
    return !a.hasVia() && boxOf(a.contact, a.cell).width() == 0 && isLegal(a);
  });
  if (hasFew) {
    // The rest are legal only with few routes, as a stub that bends right beside its pin is.
    for (AccessPoint& candidate : candidates_) candidate.detour += kLastResortInPitches * pitch_;
    takeBest(found, kSameCell, [&](const AccessPoint& a) { return isLegal(a); });
  }
  if (found.empty()) takeLastResorts(found);
  return found;
}

/// Of the ways in whose cell a route can leave legally, takes those that break the fewest rules.
void AccessFinder::takeLeastFaulty(std::vector<AccessPoint>& found, Shorts allowed) {
  const auto faultsOf = [&](const AccessPoint& a) {
    const bool serves = gatherTrial(a, {}, allowed) &&
                        leadsOn({.contact = a.cell, .cell = a.cell, .layer = a.layer});
    return serves && gatherTrial(a, {}, allowed) ? checker_.countFaults(trial_) : SIZE_MAX;
  };
  size_t least = SIZE_MAX;
  for (const AccessPoint& candidate : candidates_) least = std::min(least, faultsOf(candidate));
  if (least == SIZE_MAX) return;
  takeBest(found, kSameCell, [&](const AccessPoint& a) { return faultsOf(a) == least; });
}

/// A broken rule is easier to see and to mend by hand than an open. A new short is taken only where
/// power wiring bars every other way, and never to a pin or an obstruction.
void AccessFinder::takeLastResorts(std::vector<AccessPoint>& found) {
  candidates_ = proposer_.propose(AccessProposer::Reach::kFar);
  takeBest(found, kSameCell, [&](const AccessPoint& a) { return a.hasVia() && leadsOn(a); });
  if (!found.empty()) return;
  takeLeastFaulty(found, Shorts::kNone);
  if (found.empty()) takeLeastFaulty(found, Shorts::kToPower);
  if (found.empty()) {
    takeBest(found, kSameCell, [&](const AccessPoint& a) { return gatherTrial(a, {}); });
  }
  for (AccessPoint& access : found) access.breaksRule = true;
}

/// A route that runs back over a stub leaves the stub's end bare, where it may break a rule.
void AccessFinder::priceBareStubs(std::vector<AccessPoint>& found) {
  for (AccessPoint& access : found) {
    const LayerId layer = plan_.layers()[access.layer].layer;
    if (access.contact != access.cell && rules_[indexOf(layer)].linksLineEnds && !isLegal(access)) {
      access.detour += kBareStubInPitches * pitch_;
    }
  }
}

void AccessFinder::gatherNearby(std::span<const Shape> scene, int pitches) {
  Box reach = emptyBox();
  for (const LayerBox& rect : proposer_.rects()) {
    const int layer = plan_.find(rect.layer);
    const Coord pitch = std::max(pitch_, layer >= 0 ? plan_.layers()[layer].pitch : 0);
    reach = hull(reach, grown(rect.box, pitches * pitch));
  }
  nearby_.clear();
  for (const Shape& shape : scene) {
    const Box zone = grown(shape.box, reachOf(rules_[indexOf(shape.layer)], Figure{shape.box}));
    if (touches(zone, reach)) nearby_.push_back({shape, zone});
  }
  const auto shortsPin = [this](const Shape& shape) {
    return shape.kind == ShapeKind::kSpecial &&
           std::ranges::any_of(proposer_.rects(), [&shape](const LayerBox& rect) {
             return rect.layer == shape.layer && touches(rect.box, shape.box);
           });
  };
  for (Nearby& other : nearby_) other.shortsPin = shortsPin(other.shape);
}

template <class Same, class Test>
void AccessFinder::takeBest(std::vector<AccessPoint>& found, Same isSame, Test isGood) const {
  const size_t first = found.size();
  for (const AccessPoint& candidate : candidates_) {
    const size_t count = found.size() - first;
    if (count == kMostAccessPoints) return;
    // The vias of pins on adjacent tracks may need leads of very different lengths.
    if (count >= kEnoughAccessPoints && candidate.lead == 0 &&
        candidate.detour > found[first].detour + kMuchDearerInPitches * pitch_) {
      if (!proposer_.mayHaveLeads()) return;
      continue;
    }
    const auto repeats = [&](const AccessPoint& other) { return isSame(other, candidate); };
    if (std::ranges::none_of(found, repeats) && isGood(candidate)) found.push_back(candidate);
  }
}

/// True if the access point is legal together with a wire that leaves its cell along the track,
/// one way or the other, and has the minimum area.
bool AccessFinder::leadsOn(const AccessPoint& access) {
  const GridLayer& layer = plan_.layers()[access.layer];
  if (!layer.carriesWires() && layer.landingRate == 0) return isLegal(access);
  const Coord shortest = rules_[indexOf(layer.layer)].minLength;
  const Coord length = floorTo(std::max(pitch_ * 2, shortest), step_);
  return std::ranges::any_of(std::array{length, -length}, [&](Coord way) {
    const Point end = access.cell + (layer.isVertical ? Point{0, way} : Point{way, 0});
    return isLegal(access, layer.wire(access.cell, end));
  });
}

bool AccessFinder::isOnPin(const LayerBox& place) const {
  return std::ranges::any_of(proposer_.rects(), [&place](const LayerBox& rect) {
    return rect.layer == place.layer && contains(rect.box, place.box);
  });
}

/// Metal may leave the die only where the pin does.
bool AccessFinder::staysInDie(const Figure& figure) const {
  return contains(design_.die, figure.box) ||
         std::ranges::any_of(proposer_.rects(), [&](const LayerBox& rect) {
           return rect.layer == figure.layer && contains(hull(design_.die, rect.box), figure.box);
         });
}

bool AccessFinder::isLegal(const AccessPoint& access, const Figure& wire) {
  return gatherTrial(access, wire) && checker_.isClean(trial_);
}

/// Puts the access point, and the shapes that matter to it, into `trial_`. False if it fails a
/// quick test, above all if it touches other metal.
bool AccessFinder::gatherTrial(const AccessPoint& access, const Figure& wire, Shorts allowed) {
  trial_.clear();
  bool isInside = true;
  const auto add = [this](const Figure& f) {
    trial_.push_back({f.box, f.layer, ShapeKind::kRouted, owner_});
  };
  forEachAccessFigure(access, plan_.layers().data(), vias_.data(), [&](const Figure& figure) {
    if (!figure.isMetal()) return;
    add(figure);
    isInside = isInside && staysInDie(figure);
  });
  if (!isInside) return false;
  if (wire.layer != LayerId::kNone) add(wire);
  const size_t added = trial_.size();
  const Box around = grown(boxOf(access.contact, access.cell), 2 * pitch_);
  Box all = around;
  for (const Shape& own : trial_) all = hull(all, own.box);
  for (const auto& [shape, zone, shortsPin] : nearby_) {
    if (!touchesWithoutBranches(zone, all)) continue;
    bool matters = shape.owner == owner_ && touches(zone, around);
    const bool mayTouch =
        shortsPin || (allowed == Shorts::kToPower && shape.kind == ShapeKind::kSpecial);
    for (const Shape& own : std::span(trial_).first(added)) {
      if (own.layer != shape.layer || !touches(zone, own.box)) continue;
      // Some blocks have obstructions over their pins. Within the pin, the contact is nothing new.
      if (shape.owner != owner_ && !mayTouch && touches(shape.box, own.box) &&
          !isOnPin({own.layer, overlap(shape.box, own.box)}))
        return false;
      matters = true;
      // A route must not depend on the tracks beside it staying empty, as some end rules allow.
      const FigureRules& rules = rules_[indexOf(shape.layer)];
      if (shape.owner != owner_ && own.layer == wire.layer && rules.linksLineEnds &&
          endsClash(rules,
                    buried({own.box, own.layer, wire.ends}, side::passedBy(wire.box, own.box)),
                    {shape.box, shape.layer}) &&
          own.box != wire.box) {
        return false;
      }
    }
    if (matters) trial_.push_back(shape);
  }
  return true;
}

std::vector<AccessFinder> finderForEachThread(const Design& design, const GridPlan& plan,
                                              std::span<const ViaFigures> vias,
                                              std::span<const FigureRules> rules) {
  std::vector<AccessFinder> finders(omp_get_max_threads(), AccessFinder(design, plan, vias, rules));
  return finders;
}

}  // namespace mikami
