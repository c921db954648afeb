#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "router/grid/grid_plan.hpp"
#include "router/grid/tracks.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// Rates are sixteenths of a wire's length.
constexpr uint32_t kPreferredRate = 16;
/// A wrong-way wire crosses tracks that others could run on; it should only save two vias on a
/// step of a few tracks.
constexpr uint32_t kWrongWayRate = 32;
/// So dear that a landing is the last resort, and hardly longer than the patch that it replaces.
constexpr uint32_t kLandingRate = 256;

/// Ten layers of 100 mm² at a pitch of 36 nm have three quarters of this.
constexpr int64_t kMaxGridCells = int64_t{1} << 40;

/// Takes each layer's cells as the crossings of its own tracks with those of the layer below.
void refuseHugeGrid(const std::vector<LayerPlan>& plans) {
  const auto tracksOn = [&](size_t i) { return std::ssize(plans[i].xs) + std::ssize(plans[i].ys); };
  int64_t cells = 0;
  for (size_t i = 0; i < plans.size(); ++i) cells += tracksOn(i) * tracksOn(i > 0 ? i - 1 : 0);
  if (cells <= kMaxGridCells) return;
  throw InputError("the die's tracks make a grid of about " + std::to_string(cells) +
                   " cells, more than the limit of " + std::to_string(kMaxGridCells));
}

/// Drops the cells whose wire or via would leave the die.
void keepInsideDie(const Box& die, LayerPlan& plan) {
  const GridLayer& layer = plan.layer;
  const Box metal =
      hull(grown(Box{}, layer.halfWidth), hull(layer.up.bottom.box, layer.downPad.box));
  std::erase_if(plan.xs,
                [&](Coord x) { return x + metal.xlo < die.xlo || x + metal.xhi > die.xhi; });
  std::erase_if(plan.ys,
                [&](Coord y) { return y + metal.ylo < die.ylo || y + metal.yhi > die.yhi; });
}

/// Gives a layer a cell wherever a track of its neighbour crosses one of its own.
void addStops(const Tracks& tracks, const GridLayer& neighbour, LayerPlan& plan) {
  const bool vertical = plan.layer.isVertical;
  const auto add = [](std::vector<Coord>& to, const std::vector<Coord>& values) {
    to.insert(to.end(), values.begin(), values.end());
    sortUnique(to);
  };
  if (neighbour.isVertical != vertical) {
    add(vertical ? plan.ys : plan.xs, tracks.of(neighbour.layer, !vertical));
    return;
  }
  // Parallel layers never cross, so they meet on the grid of the upper one.
  const LayerId upper = std::max(neighbour.layer, plan.layer.layer);
  add(plan.xs, tracks.of(upper, true));
  add(plan.ys, tracks.of(upper, false));
}

LayerPlan planTracks(const Design& design, const Tracks& all, LayerId id, bool carriesWires) {
  const Layer& layer = design.tech.layers[id];
  LayerPlan plan;
  plan.layer.layer = id;
  plan.layer.isVertical = layer.isVertical;
  plan.layer.halfWidth = layer.width / 2;
  const std::vector<Coord> tracks = all.of(id, layer.isVertical);
  const auto gaps = static_cast<Coord>(tracks.size()) - 1;
  plan.layer.pitch =
      std::max(leastPitch(layer), gaps > 0 ? (tracks.back() - tracks.front()) / gaps : 0);
  (layer.isVertical ? plan.xs : plan.ys) = tracks;
  if (carriesWires) {
    const MetalRules& rules = layer.rules.metal;
    const uint32_t wrongWay = rules.isRectOnly || rules.isRightWayOnGridOnly ? 0 : kWrongWayRate;
    plan.layer.eastRate = layer.isVertical ? wrongWay : kPreferredRate;
    plan.layer.northRate = layer.isVertical ? kPreferredRate : wrongWay;
  }
  return plan;
}

}  // namespace

std::optional<ViaFigures> figuresOf(const Technology& tech, ViaId id) {
  const Via& via = tech.vias[id];
  ViaFigures figures{id, {emptyBox()}, {emptyBox()}, {emptyBox()}};
  for (const LayerBox& shape : via.shapes) {
    Figure* figure = &figures.cut;
    if (shape.layer == via.bottom) figure = &figures.bottom;
    if (shape.layer == via.top) figure = &figures.top;
    *figure = {hull(figure->box, shape.box), shape.layer};
    const Layer& layer = tech.layers[shape.layer];
    if (layer.rules.metal.isRectOnly) {
      figure->ends = layer.isVertical ? side::kVerticalEnds : side::kHorizontalEnds;
    }
  }
  if (figures.cut.layer == LayerId::kNone) return std::nullopt;
  return figures;
}

LayerId nextRoutingLayer(const Technology& tech, LayerId layer, int direction) {
  for (int i = indexOf(layer) + direction; i >= 0 && i < tech.layers.count(); i += direction) {
    if (!tech.layers[static_cast<LayerId>(i)].isCut) return static_cast<LayerId>(i);
  }
  return LayerId::kNone;
}

std::vector<ViaFigures> viasAbove(const Technology& tech, LayerId bottom) {
  const LayerId top = nextRoutingLayer(tech, bottom, 1);
  std::vector<ViaFigures> vias;
  for (int32_t i = 0; i < tech.vias.count(); ++i) {
    const Via& via = tech.vias[ViaId{i}];
    if (via.bottom != bottom || via.top != top) continue;
    if (const auto figures = figuresOf(tech, ViaId{i})) vias.push_back(*figures);
  }
  const auto across = [&tech](const Figure& pad) {
    return tech.layers[pad.layer].isVertical ? pad.box.dx() : pad.box.dy();
  };
  // The DEF's own vias are made for power or for other rules; they serve only if nothing else does.
  const auto isFromDef = [&tech](const ViaFigures& via) {
    return tech.vias[via.via].origin == ViaOrigin::kDef;
  };
  if (!std::ranges::all_of(vias, isFromDef)) std::erase_if(vias, isFromDef);
  std::ranges::stable_sort(vias, {}, [&](const ViaFigures& via) {
    return std::tuple(via.cut.box.area(), across(via.bottom) + across(via.top),
                      via.bottom.box.area() + via.top.box.area(), !tech.vias[via.via].isDefault);
  });
  return vias;
}

Coord placementStep(const Design& design) {
  return std::lcm(design.defUnit, std::max(design.tech.manufacturingGrid, 1));
}

std::vector<LayerPlan> planLayers(const Design& design, LayerRange span, LayerRange wires) {
  const Technology& tech = design.tech;
  const Tracks tracks(design, span.lowest, wires);
  std::vector<LayerPlan> plans;
  for (LayerId id = span.lowest; id != LayerId::kNone && id <= span.highest;
       id = nextRoutingLayer(tech, id, 1)) {
    plans.push_back(planTracks(design, tracks, id, wires.lowest <= id && id <= wires.highest));
    if (id > wires.highest) plans.back().layer.landingRate = kLandingRate;
  }
  if (plans.size() > kMaxGridLayers) {
    throw InputError("more than " + std::to_string(kMaxGridLayers) +
                     " routing layers; choose fewer with --layers");
  }
  refuseHugeGrid(plans);
  if (plans.size() == 1) addStops(tracks, plans[0].layer, plans[0]);
  for (size_t i = 0; i + 1 < plans.size(); ++i) {
    const std::vector<ViaFigures> vias = viasAbove(tech, plans[i].layer.layer);
    if (vias.empty()) {
      throw InputError("the LEF has no via from " + tech.layers[plans[i].layer.layer].name +
                       " up; choose layers that are joined with --layers");
    }
    plans[i].layer.up = vias.front();
    plans[i + 1].layer.downPad = vias.front().top;
    addStops(tracks, plans[i + 1].layer, plans[i]);
    addStops(tracks, plans[i].layer, plans[i + 1]);
  }
  for (LayerPlan& plan : plans) keepInsideDie(design.die, plan);
  // A die can be too small for the coarse tracks of the top layers.
  const auto isEmpty = [](const LayerPlan& plan) { return plan.xs.empty() || plan.ys.empty(); };
  plans.erase(std::ranges::find_if(plans, isEmpty), plans.end());
  if (std::ranges::none_of(plans, [](const LayerPlan& p) { return p.layer.carriesWires(); })) {
    throw InputError("the die has no track on layer " + tech.layers[wires.lowest].name);
  }
  plans.back().layer.up = {};
  return plans;
}

}  // namespace mikami
