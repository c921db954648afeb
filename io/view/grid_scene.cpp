#include "io/view/grid_scene.hpp"

#include <fmt/format.h>

#include <span>

#include "io/view/batcher.hpp"
#include "io/view/design_scene.hpp"

namespace mikami::view {
namespace {

/// Coordinates for each cell: enough to draw a wire, a via and a pin within one.
constexpr Coord kGridCellSide = 20;
constexpr Coord kWireWidth = 8;
constexpr Coord kCutSide = 6;
constexpr Coord kPadSide = 12;
constexpr Coord kPinSide = 18;

constexpr LayerId kCutLayer{1};

LayerId metalOf(GridCell cell) { return static_cast<LayerId>(2 * cell.layer); }

Point centreOf(GridCell cell) {
  return {cell.x * kGridCellSide + kGridCellSide / 2, cell.y * kGridCellSide + kGridCellSide / 2};
}

Box squareAt(Point centre, Coord side) { return grown(boxOf(centre), side / 2); }

Technology gridTechnology() {
  Technology tech;
  tech.unitsPerMicron = kGridCellSide;
  for (const char* name : {"1", "via", "2"}) {
    Layer layer;
    layer.name = name;
    layer.isCut = tech.layers.count() == indexOf(kCutLayer);
    layer.pitch = {kGridCellSide, kGridCellSide};
    tech.layers.add(std::move(layer));
  }
  Via via;
  via.shapes = {{metalOf({0}), squareAt({}, kPadSide)},
                {kCutLayer, squareAt({}, kCutSide)},
                {metalOf({1}), squareAt({}, kPadSide)}};
  tech.vias.add(std::move(via));
  return tech;
}

/// Calls `visit(cost, shape)` on each stretch of a row whose cells cost the same.
template <class Visit>
void forEachStretch(const GridBenchmark& benchmark, const Visit& visit) {
  for (int32_t row = 0; row < GridBenchmark::kLayers * benchmark.height; ++row) {
    for (GridCell first{row / benchmark.height, 0, row % benchmark.height};
         first.x < benchmark.width;) {
      const int16_t* costs = &benchmark.costs[benchmark.indexOf(first)];
      GridCell last = first;
      while (last.x + 1 < benchmark.width && costs[last.x + 1 - first.x] == costs[0]) ++last.x;
      const Box line = boxOf(centreOf(first), centreOf(last));
      visit(costs[0], LayerBox{metalOf(first), grown(line, kGridCellSide / 2)});
      first.x = last.x + 1;
    }
  }
}

/// Where an illegal path jumps, nothing is drawn.
Wiring wiringOf(const GridPath& path) {
  Wiring wiring;
  for (size_t i = 0; i < path.size(); ++i) {
    const Point at = centreOf(path[i]);
    if (path[i].isVia()) {
      wiring.vias.push_back({ViaId{0}, at});
      continue;
    }
    if (i == 0 || path[i - 1].layer != path[i].layer) continue;
    const Point before = centreOf(path[i - 1]);
    if (manhattan(before, at) != kGridCellSide) continue;
    Wire* last = wiring.wires.empty() ? nullptr : &wiring.wires.back();
    if (last != nullptr && last->layer == metalOf(path[i]) && last->to == before &&
        boxOf(last->from, at).width() == 0 && !contains(boxOf(last->from, before), at)) {
      last->to = at;
    } else {
      wiring.wires.push_back(
          {metalOf(path[i]), before, at, kWireWidth, kWireWidth / 2, kWireWidth / 2});
    }
  }
  return wiring;
}

Marker markerOf(const Design& layout, const GridViolation& violation) {
  Marker marker{std::string(nameOf(violation.fault)),
                "",
                violation.at.isVia() ? kCutLayer : metalOf(violation.at),
                squareAt(centreOf(violation.at), kPadSide),
                {}};
  for (const NetId net : {NetId{violation.net}, NetId{violation.other}}) {
    if (net == NetId::kNone) continue;
    marker.sources += (marker.nets.empty() ? "net:" : " net:") + layout.nets[net].name;
    marker.nets.push_back(net);
  }
  return marker;
}

}  // namespace

Design layoutOf(const GridBenchmark& benchmark, const GridRouting& routing) {
  Design layout;
  layout.tech = gridTechnology();
  layout.name = fmt::format("{} x {} grid", benchmark.width, benchmark.height);
  layout.die = {0, 0, benchmark.width * kGridCellSide, benchmark.height * kGridCellSide};
  for (size_t index = 0; index < benchmark.nets.size(); ++index) {
    const GridNet& ends = benchmark.nets[index];
    Net net;
    net.name = std::to_string(ends.id);
    net.wiring = wiringOf(routing[index]);
    for (const GridCell pin : {ends.from, ends.to}) {
      net.pins.push_back({InstanceId::kNone, static_cast<int32_t>(layout.ioPins.size())});
      IoPin& drawn = layout.ioPins.emplace_back();
      drawn.net = static_cast<NetId>(index);
      drawn.shapes = {{metalOf(pin), squareAt(centreOf(pin), kPinSide)}};
    }
    layout.nets.add(std::move(net));
  }
  return layout;
}

Scene sceneOf(const GridBenchmark& benchmark, const Design& layout, const GridVerdict& verdict) {
  Scene scene = sceneOf(layout, {}, {});
  scene.isGrid = true;
  Batcher batcher(scene);
  forEachStretch(benchmark, [&](int16_t cost, const LayerBox& shape) {
    if (cost == GridBenchmark::kBlocked) {
      batcher.addBox(Feature::kObstruction, shape, NetId::kNone);
    } else if (cost > 1) {
      batcher.addBox(Feature::kDearCell, shape, NetId::kNone, "of cost " + std::to_string(cost));
    }
  });
  for (const GridViolation& violation : verdict.violations) {
    scene.markers.push_back(markerOf(layout, violation));
  }
  scene.isClean = verdict.isClean();
  scene.verdict = scene.isClean ? fmt::format("clean, cost {}", verdict.cost)
                                : counted(verdict.violations.size(), "violation");
  return scene;
}

NetReplay inLayout(NetReplay replay) {
  const auto centreLine = [](const Box& cells) {
    return boxOf(centreOf({0, cells.xlo, cells.ylo}), centreOf({0, cells.xhi, cells.yhi}));
  };
  const auto convert = [&](std::span<LayerBox> lines) {
    for (LayerBox& line : lines) line = {metalOf({indexOf(line.layer)}), centreLine(line.box)};
  };
  for (SearchReplay& search : replay.searches) {
    search.window = grown(centreLine(search.window), kGridCellSide / 2);
    for (auto* lines : {&search.source, &search.target, &search.path}) convert(*lines);
    for (ProbeSweep& sweep : search.sweeps) convert(sweep.lines);
    if (search.crossing) convert({&*search.crossing, 1});
  }
  return replay;
}

}  // namespace mikami::view
