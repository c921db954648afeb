#include "router/check/checker.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>
#include <utility>

#include "router/check/net_pass.hpp"
#include "router/check/pin_shorts.hpp"
#include "router/parallel/hash.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Telling whether a net is near a region takes about a microsecond.
constexpr int kNetsPerChunk = 128;
/// With more changed nets than this, most of the others are near one, and a whole check is faster.
constexpr size_t kRecheckedOneIn = 50;
constexpr size_t kAlwaysRechecked = 100;

bool touchesAny(const BoxIndex& regions, const Box& box) {
  return regions.anyTouching(box, [](int32_t) { return true; });
}

/// For each layer, how far from a region a shape can have a say in a marker that touches it.
IdVector<LayerId, Coord> halosOf(const FixedLayout& layout) {
  IdVector<LayerId, Coord> halos;
  for (int32_t layer = 0; layer < layout.metal().count(); ++layer) {
    halos.push_back(layout.reach(static_cast<LayerId>(layer)).context() +
                    layout.largestOwnSpacing());
  }
  return halos;
}

/// The nets with metal in the halo of a region. Their pins count too, because a wire far away can
/// lengthen a pin.
std::vector<int32_t> netsNear(const FixedLayout& layout, const Routing& added,
                              std::span<const Box> boxes, const BoxIndex& regions) {
  const IdVector<LayerId, Coord> halos = halosOf(layout);
  std::vector<uint8_t> isNear(layout.design().nets.size());
  for (int32_t number = 0; number < halos.count(); ++number) {
    const auto layer = static_cast<LayerId>(number);
    for (const Box& box : boxes) {
      layout.metal()[layer].anyTouching(grown(box, halos[layer]), [&](const Plate& plate) {
        if (plate.owner < std::ssize(isNear)) isNear[plate.owner] = 1;
        return false;
      });
    }
  }
  std::vector<std::vector<Shape>> scratch(omp_get_max_threads());
  shareOut(std::ssize(isNear), kNetsPerChunk, [&](int thread, int32_t net) {
    if (isNear[net] != 0) return;
    // Growing a vector of its own keeps the thread off the cache line that the slots share.
    std::vector<Shape> shapes = std::move(scratch[thread]);
    shapes.clear();
    appendRoutedShapes(layout, added, net, shapes);
    isNear[net] = static_cast<uint8_t>(std::ranges::any_of(shapes, [&](const Shape& shape) {
      return touchesAny(regions, grown(shape.box, halos[shape.layer]));
    }));
    scratch[thread] = std::move(shapes);
  });
  std::vector<int32_t> nets;
  for (int32_t net = 0; net < std::ssize(isNear); ++net) {
    if (isNear[net] != 0) nets.push_back(net);
  }
  return nets;
}

/// The items that only one of the two has.
template <class Item, class Key>
std::vector<Item> unmatched(std::vector<Item> a, std::vector<Item> b, Key key) {
  const auto precedes = [&key](const Item& x, const Item& y) { return key(x) < key(y); };
  boost::sort::pdqsort(a.begin(), a.end(), precedes);
  boost::sort::pdqsort(b.begin(), b.end(), precedes);
  std::vector<Item> rest;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(rest), precedes);
  return rest;
}

Wiring unmatched(const Wiring& a, const Wiring& b) {
  const auto ofWire = [](const Wire& w) {
    return std::tuple(w.layer, w.from.x, w.from.y, w.to.x, w.to.y, w.width, w.fromExtension,
                      w.toExtension);
  };
  const auto ofVia = [](const PlacedVia& v) {
    return std::tuple(v.via, v.at.x, v.at.y, v.orientation);
  };
  const auto ofPatch = [](const LayerBox& p) { return std::pair(p.layer, sortKey(p.box)); };
  return {unmatched(a.wires, b.wires, ofWire), unmatched(a.vias, b.vias, ofVia),
          unmatched(a.patches, b.patches, ofPatch)};
}

/// Around each shape that has come or gone, as far as it has a say in markers.
std::vector<Box> differences(const FixedLayout& layout, std::span<const OldWiring> before,
                             const Routing& added) {
  std::vector<std::vector<Shape>> ofNets(before.size());
  shareOut(std::ssize(before), 1, [&](int, int32_t i) {
    const NetId net = before[i].net;
    appendShapes(layout.design().tech, unmatched(before[i].wiring, added[net]), net,
                 ShapeKind::kRouted, ofNets[i]);
  });
  const IdVector<LayerId, Coord> halos = halosOf(layout);
  std::vector<Box> all;
  for (const std::vector<Shape>& shapes : ofNets) {
    for (const Shape& shape : shapes) all.push_back(grown(shape.box, halos[shape.layer]));
  }
  return all;
}

uint64_t fingerprintOf(const Wiring& wiring) {
  uint64_t hash = hashOf(wiring.wires.size(), wiring.vias.size());
  for (const Wire& w : wiring.wires) {
    hash = hashOf(hash, packed(indexOf(w.layer), w.width), packed(w.from.x, w.from.y),
                  packed(w.to.x, w.to.y), packed(w.fromExtension, w.toExtension));
  }
  for (const PlacedVia& via : wiring.vias) {
    hash = hashOf(hash, packed(indexOf(via.via), static_cast<Coord>(via.orientation)),
                  packed(via.at.x, via.at.y));
  }
  for (const auto& [layer, box] : wiring.patches) {
    hash = hashOf(hash, indexOf(layer), packed(box.xlo, box.ylo), packed(box.xhi, box.yhi));
  }
  return hash;
}

}  // namespace

void nameRulesLeftOut(const Layer& layer, Verdict& verdict) {
  for (const std::string& rule : layer.rules.unknown) {
    verdict.unknownRules.push_back(rule + " on " + layer.name);
  }
  for (const std::string& rule : layer.rules.unchecked) {
    if (std::ranges::count(verdict.uncheckedRules, rule) == 0) {
      verdict.uncheckedRules.push_back(rule);
    }
  }
}

struct Checker::Index {
  FixedLayout layout;
  std::vector<Violation> pinShorts = findPinShorts(layout);

  [[nodiscard]] Verdict verdictOf(NetFindings findings) const {
    Verdict verdict;
    verdict.violations = std::move(findings.violations);
    std::ranges::copy(pinShorts, std::back_inserter(verdict.violations));
    verdict.antennas = std::move(findings.antennas);
    const auto& layers = layout.design().tech.layers;
    for (int32_t number = 0; number < layers.count(); ++number) {
      const auto layer = static_cast<LayerId>(number);
      if (findings.isInUse[layer] != 0) nameRulesLeftOut(layers[layer], verdict);
    }
    return verdict;
  }
};

/// The nets as they were seen last.
struct Checker::Memory {
  explicit Memory(const FixedLayout& layout) : pass(layout, Following::kOpensAndAntennas) {}

  NetPass pass;
  std::vector<uint64_t> fingerprints;

  void update(const Routing& added) {
    std::vector<uint64_t> now(added.size());
    shareOut(added.count(), kNetsPerChunk,
             [&](int, int32_t net) { now[net] = fingerprintOf(added[NetId{net}]); });
    std::vector<int32_t> changed;
    for (int32_t net = 0; net < added.count(); ++net) {
      if (fingerprints.empty() || fingerprints[net] != now[net]) changed.push_back(net);
    }
    fingerprints = std::move(now);
    pass.takeIn(added, changed);
  }

  /// Takes the caller's word for what has changed.
  void update(const Routing& added, std::span<const OldWiring> before) {
    std::vector<int32_t> changed;
    for (const OldWiring& old : before) changed.push_back(indexOf(old.net));
    sideBySide([&] { pass.takeIn(added, changed); },
               [&] {
                 for (const int32_t net : changed)
                   fingerprints[net] = fingerprintOf(added[NetId{net}]);
               });
  }
};

Checker::Checker(const Design& design, std::span<const Shape> fixed)
    : index_(std::make_unique<Index>(Index{FixedLayout(design, fixed)})) {}

Checker::~Checker() = default;

Verdict Checker::check(const Routing& added) const {
  std::vector<int32_t> nets(index_->layout.design().nets.size());
  std::iota(nets.begin(), nets.end(), 0);
  NetPass pass(index_->layout, Following::kOpensAndAntennas);
  pass.takeIn(added, nets);
  return index_->verdictOf(pass.checkAll());
}

Verdict Checker::checkAgain(const Routing& added) {
  if (!memory_) memory_ = std::make_unique<Memory>(index_->layout);
  memory_->update(added);
  return index_->verdictOf(memory_->pass.checkAll());
}

std::vector<Violation> Checker::checkRegions(const Routing& added,
                                             std::span<const Box> regions) const {
  BoxIndex index;
  index.build(regions, std::identity{});
  const std::vector<int32_t> nets = netsNear(index_->layout, added, regions, index);
  NetPass pass(index_->layout, Following::kNothing);
  pass.takeIn(added, nets);
  std::vector<Violation> violations = pass.checkAll().violations;
  std::ranges::copy(index_->pinShorts, std::back_inserter(violations));
  std::erase_if(violations, [&](const Violation& v) { return !touchesAny(index, v.box); });
  return violations;
}

Verdict Checker::recheck(std::span<const OldWiring> before, Verdict verdict, const Routing& added) {
  if (!memory_ || before.size() > kAlwaysRechecked + added.size() / kRecheckedOneIn)
    return checkAgain(added);
  std::vector<Box> regions;
  sideBySide([&] { memory_->update(added, before); },
             [&] { regions = differences(index_->layout, before, added); });
  BoxIndex index;
  index.build(regions, std::identity{});
  NetFindings findings = memory_->pass.checkNear(regions, halosOf(index_->layout));
  const auto isRenewed = [&](const Violation& v) {
    if (v.kind == ViolationKind::kOpen)
      return std::ranges::binary_search(before, NetId{v.first.owner}, {}, &OldWiring::net);
    const bool isRouted = v.first.kind == ShapeKind::kRouted || v.second.kind == ShapeKind::kRouted;
    return isRouted && touchesAny(index, v.box);
  };
  std::erase_if(verdict.violations, isRenewed);
  std::ranges::copy_if(findings.violations, std::back_inserter(verdict.violations), isRenewed);
  verdict.antennas = std::move(findings.antennas);
  return verdict;
}

}  // namespace mikami
