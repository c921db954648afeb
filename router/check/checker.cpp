#include "router/check/checker.hpp"

#include <algorithm>
#include <numeric>

#include "router/check/net_pass.hpp"
#include "router/check/pin_shorts.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Telling whether a net is near a region takes about a microsecond.
constexpr int kNetsPerChunk = 128;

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
};

Checker::Checker(const Design& design, std::span<const Shape> fixed)
    : index_(std::make_unique<Index>(Index{FixedLayout(design, fixed)})) {}

Checker::~Checker() = default;

Verdict Checker::check(const Routing& added) const {
  const Design& design = index_->layout.design();
  std::vector<int32_t> nets(design.nets.size());
  std::iota(nets.begin(), nets.end(), 0);
  Findings findings = checkNets(index_->layout, added, {.nets = nets, .followsNets = true});
  Verdict verdict;
  verdict.violations = std::move(findings.violations);
  std::ranges::copy(index_->pinShorts, std::back_inserter(verdict.violations));
  verdict.antennas = std::move(findings.antennas);
  for (int32_t number = 0; number < design.tech.layers.count(); ++number) {
    const auto layer = static_cast<LayerId>(number);
    if (findings.isInUse[layer] != 0) nameRulesLeftOut(design.tech.layers[layer], verdict);
  }
  return verdict;
}

std::vector<Violation> Checker::checkRegions(const Routing& added,
                                             std::span<const Box> regions) const {
  BoxIndex index;
  index.build(regions, std::identity{});
  const std::vector<int32_t> nets = netsNear(index_->layout, added, regions, index);
  std::vector<Violation> violations = checkNets(index_->layout, added, {.nets = nets}).violations;
  std::ranges::copy(index_->pinShorts, std::back_inserter(violations));
  std::erase_if(violations, [&](const Violation& v) { return !touchesAny(index, v.box); });
  return violations;
}

}  // namespace mikami
