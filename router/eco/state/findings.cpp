#include "router/eco/state/findings.hpp"

#include <utility>

#include "router/check/antennas.hpp"
#include "router/check/piece_finder.hpp"
#include "router/eco/state/one_thread.hpp"
#include "router/model/cut_arrays.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 16;
/// Fewer are checked in about a millisecond.
constexpr size_t kPlacesThatRepayThreads = 256;

bool isOpen(const Violation& violation) { return violation.kind == ViolationKind::kOpen; }

/// The checker looks for shorted pins only on plain nets that list two or more.
void listSignalPins(const Design& whole, Cutout& cutout) {
  for (int32_t i = 0; i < cutout.design().nets.count(); ++i) {
    const Net& net = whole.nets[cutout.toWhole(NetId{i})];
    if (net.pins.size() < 2 || !net.specialWiring.empty() || !net.specialPins.empty()) continue;
    Net& local = cutout.design().nets[NetId{i}];
    local.pins.swap(local.specialPins);
    if (local.pins.size() == 1) local.pins.push_back(local.pins.front());
  }
}

void appendShapesOfPins(const Design& design, NetId net, const std::vector<PinRef>& pins,
                        std::vector<Shape>& shapes) {
  for (const PinRef pin : pins) {
    for (const LayerBox& shape : shapesOf(design, pin)) {
      shapes.push_back({placed(design, pin, shape.box), shape.layer, ShapeKind::kPin, indexOf(net),
                        pin.instance, pin.pin});
    }
  }
}

/// What one thread follows nets with.
struct Follower {
  explicit Follower(const Design& design) : antennaFinder(design) {}

  void follow(const Design& design, NetId id, Verdict& found) {
    const Net& net = design.nets[id];
    shapes.clear();
    appendShapes(design.tech, net.wiring, id, ShapeKind::kRouted, shapes);
    IdVector<LayerId, uint8_t> isInUse(design.tech.layers.size());
    for (const Shape& shape : shapes) {
      if (std::exchange(isInUse[shape.layer], 1) == 0)
        nameRulesLeftOut(design.tech.layers[shape.layer], found);
    }
    if (net.pins.size() < 2) return;
    appendPinShapes(design, id, shapes);
    appendShapesOfPins(design, id, net.specialPins, shapes);
    appendShapes(design.tech, net.specialWiring, id, ShapeKind::kSpecial, shapes);
    pieces.findOpens(design, id, shapes, found.violations);
    if (antennaFinder.hasWork()) antennaFinder.find(id, shapes, found.antennas);
  }

  AntennaFinder antennaFinder;
  PieceFinder pieces;
  std::vector<Shape> shapes;
};

void addMissing(const std::vector<std::string>& more, std::vector<std::string>& names) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

}  // namespace

void appendPinShapes(const Design& design, NetId net, std::vector<Shape>& shapes) {
  appendShapesOfPins(design, net, design.nets[net].pins, shapes);
}

Findings::Findings(const Design& design) {
  const RawVector<Shape> shapes = flattenWithCutArrays(design);
  verdict_ = Checker(design, shapes).check({});
  // Nets may be added, and take the numbers that other owners have now.
  for (Violation& violation : verdict_.violations) {
    for (Shape* shape : {&violation.first, &violation.second}) {
      if (shape->owner >= design.nets.count()) shape->owner = kNoNetOwner;
    }
  }
}

template <class Test>
void Findings::dropIf(Test test) {
  std::vector<Violation>& violations = verdict_.violations;
  accepted_ -= std::ranges::count_if(std::span(violations).first(accepted_), test);
  std::erase_if(violations, test);
}

void Findings::recheck(const Layout& layout, std::span<const LayerBox> places,
                       std::span<const NetId> nets, Cutout& cutout) {
  const OneThreadIf alone(places.size() < kPlacesThatRepayThreads);
  if (!places.empty()) recheckPlaces(layout, places, cutout);
  followNets(layout.design(), nets);
}

void Findings::recheckPlaces(const Layout& layout, std::span<const LayerBox> changed,
                             Cutout& cutout) {
  const Halos& halos = layout.halos();
  const auto isAt = [&halos](const Places& places) {
    return [&halos, &places](const Violation& v) {
      return !isOpen(v) && places.areNear(v.layer, v.box, halos.markers[v.layer], kLayersToMarker);
    };
  };
  // An old marker may reach far from the change, and all along it must be seen.
  std::vector<LayerBox> all(changed.begin(), changed.end());
  const Places changes(changed);
  for (const Violation& violation : verdict_.violations) {
    if (isAt(changes)(violation)) all.push_back({violation.layer, violation.box});
  }
  const Places places(all);
  dropIf(isAt(places));

  cutout.fill(places);
  listSignalPins(layout.design(), cutout);
  const RawVector<Shape> shapes = flattenWithCutArrays(cutout.design());
  const Box everywhere = grown(Box{}, kMaxCoord);
  for (Violation violation : Checker(cutout.design(), shapes).checkRegions({}, {&everywhere, 1})) {
    if (!isAt(places)(violation)) continue;
    violation.first = cutout.toWhole(violation.first);
    violation.second = cutout.toWhole(violation.second);
    verdict_.violations.push_back(violation);
  }
}

void Findings::followNets(const Design& design, std::span<const NetId> nets) {
  const auto isFollowed = [nets](NetId net) { return std::ranges::binary_search(nets, net); };
  dropIf([&](const Violation& v) { return isOpen(v) && isFollowed(NetId{v.first.owner}); });
  std::erase_if(verdict_.antennas, [&](const Antenna& antenna) { return isFollowed(antenna.net); });

  std::vector<Follower> followers(omp_get_max_threads(), Follower(design));
  std::vector<Verdict> ofNet(nets.size());
  shareOut(std::ssize(nets), kNetsPerChunk,
           [&](int thread, int32_t i) { followers[thread].follow(design, nets[i], ofNet[i]); });
  for (const Verdict& found : ofNet) {
    std::ranges::copy(found.violations, std::back_inserter(verdict_.violations));
    std::ranges::copy(found.antennas, std::back_inserter(verdict_.antennas));
    addMissing(found.unknownRules, verdict_.unknownRules);
    addMissing(found.uncheckedRules, verdict_.uncheckedRules);
  }
  std::ranges::stable_sort(verdict_.antennas, {}, &Antenna::net);
}

}  // namespace mikami
