#include "router/flow/problem_builder.hpp"

#include <algorithm>

#include "router/model/errors.hpp"
#include "router/parallel/atomics.hpp"
#include "router/parallel/large_pages.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// With more routing layers than this, the lowest is left to the cells and serves only for pins.
constexpr int kFewLayers = 3;

LayerRange wireLayers(const Technology& tech, const RouteOptions& options) {
  const LayerId bottom = nextRoutingLayer(tech, LayerId::kNone, 1);
  if (bottom == LayerId::kNone) throw InputError("the LEF files define no routing layer");
  LayerRange range{options.lowest, options.highest};
  if (range.highest == LayerId::kNone) {
    range.highest = bottom;
    while (nextRoutingLayer(tech, range.highest, 1) != LayerId::kNone &&
           !viasAbove(tech, range.highest).empty()) {
      range.highest = nextRoutingLayer(tech, range.highest, 1);
    }
  }
  if (range.lowest == LayerId::kNone) {
    const bool hasMany = std::ranges::count(tech.layers, false, &Layer::isCut) > kFewLayers;
    range.lowest = std::min(range.highest, hasMany ? nextRoutingLayer(tech, bottom, 1) : bottom);
  }
  return range;
}

/// The wire layers, and those that vias must pass through to reach every pin.
LayerRange gridLayers(const Design& design, LayerRange wires) {
  const Technology& tech = design.tech;
  constexpr int kNetsPerChunk = 1024;  // About a tenth of a millisecond of work.
  int32_t lowestTop = indexOf(wires.lowest);
  int32_t highestBottom = indexOf(wires.highest);
  shareOut(design.nets.count(), kNetsPerChunk, [&](int, int32_t net) {
    for (const PinRef pin : design.nets[NetId{net}].pins) {
      LayerRange own{static_cast<LayerId>(tech.layers.count()), LayerId::kNone};
      for (const LayerBox& shape : shapesOf(design, pin)) {
        if (tech.layers[shape.layer].isCut) continue;
        own = {std::min(own.lowest, shape.layer), std::max(own.highest, shape.layer)};
      }
      if (own.highest == LayerId::kNone) continue;
      Atomic::min(lowestTop, indexOf(own.highest));
      Atomic::max(highestBottom, indexOf(own.lowest));
    }
  });
  const auto nextTo = [&tech](int32_t layer, int direction) {
    return nextRoutingLayer(tech, static_cast<LayerId>(layer), direction);
  };
  return {lowestTop < indexOf(wires.lowest) ? nextTo(lowestTop, 1) : wires.lowest,
          highestBottom > indexOf(wires.highest) ? nextTo(highestBottom, -1) : wires.highest};
}

/// The vias that join two layers of the grid, or a layer of the grid to the next one outside it.
std::vector<ViaFigures> accessVias(const Technology& tech, const GridPlan& grid) {
  std::vector<ViaFigures> all;
  const LayerId below = nextRoutingLayer(tech, grid.layers().front().layer, -1);
  if (below != LayerId::kNone) all = viasAbove(tech, below);
  for (const GridLayer& layer : grid.layers()) {
    std::ranges::copy(viasAbove(tech, layer.layer), std::back_inserter(all));
  }
  return all;
}

Obstacle obstacleOf(const Design& design, const Shape& shape) {
  Obstacle obstacle{{shape.box, shape.layer}, shape.box.width()};
  obstacle.instance = shape.instance;
  if (shape.kind != ShapeKind::kObstruction && shape.kind != ShapeKind::kBlockage) {
    if (shape.owner < design.nets.count()) obstacle.net = NetId{shape.owner};
    return obstacle;
  }
  const Obstruction& source =
      shape.kind == ShapeKind::kBlockage
          ? design.blockages[shape.item]
          : design.tech.macros[design.instances[shape.instance].macro].obstructions[shape.item];
  if (source.ruleWidth >= 0) {
    obstacle.width = source.ruleWidth;
  } else if (design.tech.obstructionsAreNarrow) {
    obstacle.width = design.tech.layers[shape.layer].rules.basic.minWidth;
  } else {
    obstacle.width = std::max(obstacle.width, source.mergedWidth);
  }
  obstacle.spacing = source.spacing;
  if (shape.kind == ShapeKind::kBlockage) obstacle.ends = 0;
  return obstacle;
}

WireStyle styleOn(const Technology& tech, const WireRule& rule, const GridLayer& layer) {
  const auto clearanceOn = [&](LayerId id) {
    const auto& [width, spacing] = rule.layers[id];
    return std::max(spacing, requiredSpacing(tech.layers[id].rules.basic, width, kMaxCoord));
  };
  WireStyle style{rule.layers[layer.layer].width / 2, clearanceOn(layer.layer), layer.up};
  if (style.up.via == ViaId::kNone) return style;
  for (const ViaId via : rule.vias) {
    const std::optional<ViaFigures> named = figuresOf(tech, via);
    if (named && named->bottom.layer == layer.layer && named->top.layer == layer.up.top.layer) {
      style.up = *named;
      break;
    }
  }
  for (Figure* pad : {&style.up.bottom, &style.up.top}) pad->clearance = clearanceOn(pad->layer);
  return style;
}

void addWireStyles(const Design& design, Problem& problem) {
  IdVector<WireRuleId, int32_t> firstOfRule(design.tech.wireRules.size(), kNoIndex);
  for (const Net& net : design.nets) {
    if (net.rule != WireRuleId::kNone && firstOfRule[net.rule] == kNoIndex) {
      firstOfRule[net.rule] = static_cast<int32_t>(problem.wireStyles.size());
      for (const GridLayer& layer : problem.grid.layers()) {
        problem.wireStyles.push_back(styleOn(design.tech, design.tech.wireRules[net.rule], layer));
      }
    }
    problem.firstStyle.add(net.rule == WireRuleId::kNone ? kNoIndex : firstOfRule[net.rule]);
  }
}

}  // namespace

RawVector<Obstacle> obstaclesOf(const Design& design, std::span<const Shape> fixed) {
  constexpr int kShapesPerChunk = 16384;  // About a tenth of a millisecond of work.
  RawVector<Obstacle> obstacles;
  resizeLarge(obstacles, fixed.size(), design.dieCutouts.size() * design.tech.layers.size());
  shareOut(std::ssize(fixed), kShapesPerChunk,
           [&](int, int32_t i) { obstacles[i] = obstacleOf(design, fixed[i]); });
  for (const Box& cutout : design.dieCutouts) {
    for (int32_t layer = 0; layer < design.tech.layers.count(); ++layer) {
      // Metal may touch the outline from within.
      obstacles.push_back({{grown(cutout, -1), static_cast<LayerId>(layer), 0, 0}, 0, 0});
    }
  }
  return obstacles;
}

Problem frameProblem(const Design& design, std::span<const Shape> fixed,
                     const RouteOptions& options) {
  const LayerRange wires = wireLayers(design.tech, options);
  GridPlan grid(planLayers(design, gridLayers(design, wires), wires));
  std::vector<ViaFigures> vias = accessVias(design.tech, grid);
  std::vector<FigureRules> rules = figureRules(design.tech, grid, vias);
  Problem problem{design.die,
                  placementStep(design),
                  std::move(grid),
                  std::move(vias),
                  std::move(rules),
                  obstaclesOf(design, fixed),
                  {},
                  {},
                  {},
                  {}};
  addWireStyles(design, problem);
  problem.strategy = options.strategy;
  if (options.strategy.boundary == Boundary::kNone &&
      problem.grid.cellCount() > kMostWindowCells / 2) {
    throw InputError("strategy: the grid is too large to search with boundary=none");
  }
  return problem;
}

}  // namespace mikami
