#include "router/check/antennas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "router/check/metal/outline.hpp"

namespace mikami {
namespace {

using enum AntennaRules::Measure;

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// The function keeps its last value beyond its ends.
double limitFor(const AntennaLimit& limit, double diffusionArea) {
  if (diffusionArea == 0 && limit.withoutDiffusion > 0) return limit.withoutDiffusion;
  const std::vector<AntennaLimit::Knot>& knots = limit.withDiffusion;
  if (knots.empty()) return kNoLimit;
  const auto after =
      std::ranges::upper_bound(knots, diffusionArea, {}, &AntennaLimit::Knot::diffusionArea);
  if (after == knots.begin()) return after->ratio;
  const AntennaLimit::Knot& before = *(after - 1);
  if (after == knots.end()) return before.ratio;
  return std::lerp(
      before.ratio, after->ratio,
      (diffusionArea - before.diffusionArea) / (after->diffusionArea - before.diffusionArea));
}

double lowestLimit(const AntennaLimit& limit) {
  double lowest = limit.withoutDiffusion > 0 ? limit.withoutDiffusion : kNoLimit;
  for (const AntennaLimit::Knot& knot : limit.withDiffusion) lowest = std::min(lowest, knot.ratio);
  return lowest;
}

int64_t perimeterOf(const Polygon& polygon) {
  const Box extent = polygon.extent();
  if (polygon.plates.size() == 1) return 2 * (int64_t{extent.dx()} + extent.dy());
  int64_t perimeter = 0;
  for (const Ring& ring : ringsOf(polygon)) {
    Point last = ring.corners.back();
    for (const Point corner : ring.corners)
      perimeter += manhattan(std::exchange(last, corner), corner);
  }
  return perimeter;
}

auto orderOf(const PinRef& pin) { return std::pair(pin.instance, pin.pin); }

}  // namespace

AntennaFinder::AntennaFinder(const Design& design) : design_(design) {
  for (const Layer& layer : design.tech.layers) {
    hasLimits_ |= std::ranges::any_of(layer.rules.antenna.limits, &AntennaLimit::isGiven);
  }
}

/// Most nets would pass even if all their metal hung on their smallest gate.
bool AntennaFinder::mayExceed(std::span<const Shape> shapes) const {
  double smallestGate = kNoLimit;
  for (const Terminal& terminal : terminals_) {
    if (terminal.areas->gateArea > 0)
      smallestGate = std::min(smallestGate, terminal.areas->gateArea);
  }
  const double unit = 1.0 / design_.tech.unitsPerMicron;
  std::array<Measures, 2> sums{};
  for (int32_t number = 0; number < design_.tech.layers.count(); ++number) {
    const Layer& layer = design_.tech.layers[static_cast<LayerId>(number)];
    Measures& sum = sums[static_cast<size_t>(layer.isCut)];
    sum[kArea] = sum[kSideArea] = 0;
    for (const Shape& shape : shapes) {
      if (shape.kind != ShapeKind::kRouted || indexOf(shape.layer) != number) continue;
      sum[kArea] += static_cast<double>(shape.box.area()) * unit * unit;
      sum[kSideArea] +=
          2 * unit * (shape.box.dx() + shape.box.dy()) * layer.rules.antenna.thickness;
    }
    sum[kCumulativeArea] += sum[kArea];
    sum[kCumulativeSideArea] += sum[kSideArea];
    for (size_t i = 0; i < sum.size(); ++i) {
      if (sum[i] / smallestGate > lowestLimit(layer.rules.antenna.limits[i])) return true;
    }
  }
  return false;
}

void AntennaFinder::measurePieces(std::span<const Shape> shapes, LayerId layer) {
  made_.clear();
  std::ranges::copy_if(shapes, std::back_inserter(made_),
                       [&](const Shape& shape) { return shape.layer <= layer; });
  const std::span<const int32_t> pieceOf = finder_.find(design_.tech, made_);
  pieces_.assign(made_.size(), {});
  metal_.clear();
  for (Terminal& terminal : terminals_) terminal.piece = -1;
  for (size_t i = 0; i < made_.size(); ++i) {
    const Shape& shape = made_[i];
    if (shape.kind == ShapeKind::kRouted && shape.layer == layer && shape.box.width() > 0) {
      metal_.push_back({.box = shape.box, .polygon = pieceOf[i]});
    }
    if (shape.kind != ShapeKind::kPin) continue;
    const PinRef pin{shape.instance, shape.item};
    const auto terminal = std::ranges::lower_bound(
        terminals_, orderOf(pin), {}, [](const Terminal& t) { return orderOf(t.pin); });
    if (terminal == terminals_.end() || terminal->pin != pin || terminal->piece >= 0) continue;
    terminal->piece = pieceOf[i];
    pieces_[pieceOf[i]].gateArea += terminal->areas->gateArea;
    pieces_[pieceOf[i]].diffusionArea += terminal->areas->diffusionArea;
  }
  measureMetal(layer);
}

void AntennaFinder::measureMetal(LayerId layer) {
  std::erase_if(metal_, [&](const Plate& part) { return pieces_[part.polygon].gateArea == 0; });
  const double unit = 1.0 / design_.tech.unitsPerMicron;
  const double thickness = design_.tech.layers[layer].rules.antenna.thickness;
  merger_.forEachPolygon(metal_, [&](const Polygon& polygon) {
    Piece& piece = pieces_[polygon.parts.front().polygon];
    piece.area += static_cast<double>(polygon.area) * unit * unit;
    piece.sideArea += static_cast<double>(perimeterOf(polygon)) * unit * thickness;
  });
}

void AntennaFinder::judge(NetId net, LayerId layer, Terminal& gate,
                          std::vector<Antenna>& found) const {
  const Piece& piece = pieces_[gate.piece];
  if (piece.area == 0) return;
  const AntennaRules& rules = design_.tech.layers[layer].rules.antenna;
  const double gateArea = piece.gateArea + rules.gatePlusDiff * piece.diffusionArea;
  Measures& ratios = gate.ratios[static_cast<size_t>(design_.tech.layers[layer].isCut)];
  ratios[kArea] = piece.area / gateArea;
  ratios[kSideArea] = piece.sideArea / gateArea;
  ratios[kCumulativeArea] += ratios[kArea];
  ratios[kCumulativeSideArea] += ratios[kSideArea];
  Antenna worst{net, gate.pin, layer, 1, 1};
  for (size_t i = 0; i < ratios.size(); ++i) {
    const double limit = limitFor(rules.limits[i], piece.diffusionArea);
    if (ratios[i] / limit > worst.ratio / worst.limit)
      worst = {net, gate.pin, layer, ratios[i], limit};
  }
  if (worst.ratio > worst.limit) found.push_back(worst);
}

void AntennaFinder::find(NetId net, std::span<const Shape> shapes, std::vector<Antenna>& found) {
  terminals_.clear();
  for (const PinRef& pin : design_.nets[net].pins) {
    if (pin.instance == InstanceId::kNone) continue;
    const MacroPin& areas =
        design_.tech.macros[design_.instances[pin.instance].macro].pins[pin.pin];
    if (areas.gateArea > 0 || areas.diffusionArea > 0) terminals_.push_back({pin, &areas});
  }
  if (!mayExceed(shapes)) return;
  std::ranges::sort(terminals_, {}, [](const Terminal& t) { return orderOf(t.pin); });
  for (int32_t number = 0; number < design_.tech.layers.count(); ++number) {
    const auto layer = static_cast<LayerId>(number);
    if (std::ranges::count(shapes, layer, &Shape::layer) == 0) continue;
    measurePieces(shapes, layer);
    for (Terminal& terminal : terminals_) {
      if (terminal.piece >= 0 && terminal.areas->gateArea > 0) judge(net, layer, terminal, found);
    }
  }
}

}  // namespace mikami
