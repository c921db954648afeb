#include "router/maze/grid_problem.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Cells lie four units apart and wires are two wide, so those in neighbouring cells do not touch.
constexpr int kCellShift = 2;
constexpr Coord kHalfWidth = 1;
/// Windows and rip-ups are measured in pitches of this many cells.
constexpr Coord kCellsPerPitch = 2;
/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 16;

constexpr LayerId kLower{0};
constexpr LayerId kCut{1};
constexpr LayerId kUpper{2};

Point pointOf(GridCell cell) { return {cell.x << kCellShift, cell.y << kCellShift}; }

GridPlan planOf(const GridBenchmark& benchmark) {
  LayerPlan lower;
  for (int32_t x = 0; x < benchmark.width; ++x) lower.xs.push_back(x << kCellShift);
  for (int32_t y = 0; y < benchmark.height; ++y) lower.ys.push_back(y << kCellShift);
  lower.layer.halfWidth = kHalfWidth;
  lower.layer.pitch = kCellsPerPitch << kCellShift;
  lower.layer.eastRate = lower.layer.northRate = 1U << CostModel::kRateShift;
  LayerPlan upper = lower;
  const Box pad = grown(Box{}, kHalfWidth);
  lower.layer.layer = kLower;
  lower.layer.up = {ViaId{0}, {pad, kLower}, {pad, kCut}, {pad, kUpper}};
  upper.layer.layer = kUpper;
  upper.layer.isVertical = true;
  upper.layer.downPad = lower.layer.up.top;
  return GridPlan({lower, upper});
}

PinAccess pinsOf(const GridBenchmark& benchmark) {
  PinAccess access;
  for (const GridNet& net : benchmark.nets) {
    const auto first = static_cast<int32_t>(access.terminals.size());
    const NetId id = access.terminalsOf.add({first, first + 2});
    for (const GridCell pin : {net.from, net.to}) {
      const Point at = pointOf(pin);
      access.terminals.push_back({static_cast<int32_t>(access.points.size()), 1, boxOf(at)});
      access.points.push_back(
          {.contact = at, .cell = at, .net = id, .layer = static_cast<uint8_t>(pin.layer)});
    }
  }
  return access;
}

/// Lists the cells of a walk, less its loops: where vias are cheap and bends dear, a search may
/// come back to a cell in order to turn there.
class CellList {
 public:
  explicit CellList(const GridBenchmark& benchmark) : benchmark_(benchmark) {}

  /// Goes straight on to a corner.
  void walkTo(GridCell corner) {
    if (cells_.empty()) add(corner);
    for (GridCell at = cells_.back(); at != corner;) {
      at = {corner.layer, at.x + std::clamp(corner.x - at.x, -1, 1),
            at.y + std::clamp(corner.y - at.y, -1, 1)};
      add(at);
    }
  }

  [[nodiscard]] GridPath pathBack() const {
    GridPath path;
    for (const GridCell& cell : cells_) {
      if (!path.empty() && path.back().layer != cell.layer) {
        path.push_back({GridCell::kVia, cell.x, cell.y});
      }
      path.push_back(cell);
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  void add(GridCell cell) {
    size_t& place = places_.try_emplace(benchmark_.indexOf(cell), cells_.size()).first->second;
    if (place < cells_.size() && cells_[place] == cell) cells_.resize(place);
    place = cells_.size();
    cells_.push_back(cell);
  }

  const GridBenchmark& benchmark_;
  std::vector<GridCell> cells_;
  std::unordered_map<size_t, size_t> places_;
};

}  // namespace

Problem gridProblem(const GridBenchmark& benchmark, const Strategy& strategy) {
  GridPlan grid = planOf(benchmark);
  std::vector<FigureRules> rules(indexOf(kUpper) + 1);
  rules[indexOf(kLower)].gridLayer = rules[indexOf(kCut)].gridLayer = 0;
  rules[indexOf(kCut)].isCut = true;
  rules[indexOf(kUpper)].gridLayer = 1;
  const Box die = grown(grid.extent(), kHalfWidth);
  const ViaFigures via = grid.layers().front().up;
  Problem problem{die, 1,  std::move(grid),   {via}, std::move(rules), {},
                  {},  {}, pinsOf(benchmark), {}};
  problem.firstStyle.assign(benchmark.nets.size(), kNoIndex);
  problem.strategy = strategy;
  problem.cellCosts = benchmark.costs;
  for (const GridNet& net : benchmark.nets) {
    for (const GridCell pin : {net.from, net.to}) {
      problem.cellCosts[benchmark.indexOf(pin)] = GridBenchmark::kBlocked;
    }
  }
  Design withoutGuides;
  withoutGuides.nets.resize(benchmark.nets.size());
  problem.order = orderNets(withoutGuides, problem.grid, problem.access, {}, strategy);
  return problem;
}

CostModel gridCosts(const GridBenchmark& benchmark) {
  int64_t sum = 0;
  int64_t free = 0;
  for (const int16_t cost : benchmark.costs) {
    sum += std::max<int16_t>(cost, 0);
    free += cost >= 0 ? 1 : 0;
  }
  const auto step = static_cast<Cost>(std::max<int64_t>(sum / std::max<int64_t>(free, 1), 1));
  CostModel costs{.lengthShift = kCellShift,
                  .via = static_cast<Cost>(benchmark.viaPenalty),
                  .bend = static_cast<Cost>(benchmark.bendPenalty),
                  .grainBits = std::bit_width(step) - 1};
  // Two vias or two bends, and a few steps.
  constexpr Cost kStepsRoundNet = 6;
  costs.pitch = 2 * std::max(costs.via, costs.bend) + kStepsRoundNet * step;
  return costs;
}

GridRouting gridPaths(const GridBenchmark& benchmark, const Forest& forest) {
  GridRouting routing(benchmark.nets.size());
  shareOut(std::ssize(routing), kNetsPerChunk, [&](int, int32_t n) {
    const NetState& net = forest.nets[n];
    const std::span tree(forest.nodes.data() + net.firstNode, net.nodeCount);
    const auto far = std::ranges::find_if(
        tree, [](const Node& node) { return !node.isCell() && node.parent != kNoIndex; });
    if (far == tree.end()) return;
    CellList cells(benchmark);
    for (int i = far->parent; tree[i].isCell(); i = tree[i].parent) {
      cells.walkTo({tree[i].layer, tree[i].at.x >> kCellShift, tree[i].at.y >> kCellShift});
    }
    routing[n] = cells.pathBack();
  });
  return routing;
}

}  // namespace mikami
