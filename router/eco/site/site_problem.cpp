#include "router/eco/site/site_problem.hpp"

#include "router/eco/site/site_access.hpp"
#include "router/eco/site/site_grid.hpp"
#include "router/flow/problem_builder.hpp"
#include "router/model/cut_arrays.hpp"

namespace mikami {
namespace {

Figure figureOf(const Technology& tech, const Net& net, const LayerBox& shape) {
  Figure figure{shape.box, shape.layer};
  const Layer& layer = tech.layers[shape.layer];
  if (layer.rules.metal.isRectOnly) {
    figure.ends = layer.isVertical ? side::kVerticalEnds : side::kHorizontalEnds;
  }
  if (net.rule != WireRuleId::kNone) {
    const auto [width, spacing] = tech.wireRules[net.rule].layers[shape.layer];
    if (shape.box.width() >= width) figure.clearance = spacing;
  }
  return figure;
}

/// Wires that may not move block the grid. Those of a net that is changed anyway press on it like
/// routes, which their own links are spared. All others are crossed only as a last resort.
void addWires(const Ground& ground, const Site& site, std::span<const NetId> changedNets,
              Cutout& cutout, Problem& problem) {
  const Design& design = cutout.design();
  IdVector<NetId, uint8_t> hasLink(design.nets.size());
  for (const Link& link : site.links) hasLink[cutout.toLocal(link.net)] = 1;
  for (int32_t i = 0; i < design.nets.count(); ++i) {
    const NetId id{i};
    const Net& net = design.nets[id];
    const bool isChanged = std::ranges::binary_search(changedNets, cutout.toWhole(id));
    const bool isFrozen = ground.limits.isFrozen(cutout.toWhole(id));
    const auto first = static_cast<int>(problem.kept.size());
    for (size_t k = 0; k < net.wiring.patches.size(); ++k) {
      const Figure figure = figureOf(design.tech, net, net.wiring.patches[k]);
      const bool mayMove = !isFrozen && k >= net.fixed.patches;
      if (hasLink[id] != 0 || (isChanged && mayMove)) {
        problem.kept.push_back({figure, id, NetId::kNone, kWireRole});
        continue;
      }
      Obstacle& obstacle = problem.obstacles.emplace_back(Obstacle{figure, figure.box.width()});
      obstacle.net = id;
      obstacle.isSoft = mayMove && intersects(figure.box, ground.limits.region());
      problem.hasSoftObstacles = problem.hasSoftObstacles || obstacle.isSoft;
    }
    problem.keptOf.add({first, static_cast<int>(problem.kept.size())});
  }
}

void addObstacles(const Ground& ground, const Design& design, RawVector<Shape> shapes,
                  Problem& problem) {
  std::erase_if(shapes, [](const Shape& shape) { return shape.kind == ShapeKind::kRouted; });
  problem.obstacles = obstaclesOf(design, shapes);
  for (const LayerId layer : ground.limits.given().frozenLayers) {
    problem.obstacles.push_back({{problem.die, layer, 0, 0}, 0, 0});
  }
}

/// Adds a net for each link to the cutout, and orders them.
void orderLinks(const Ground& ground, const Site& site, Cutout& cutout, SiteProblem& framed) {
  Design& design = cutout.design();
  Problem& problem = framed.problem;
  for (int32_t i = 0; i < design.nets.count(); ++i) framed.ownerOf.add(NetId{i});
  for (const Link& link : site.links) {
    framed.ownerOf.add(cutout.toLocal(link.net));
    design.nets.emplace_back().guides = ground.layout.design().nets[link.net].guides;
  }
  for (const NetId owner : framed.ownerOf) {
    const bool hasRule = design.nets[owner].rule != WireRuleId::kNone;
    problem.firstStyle.add(hasRule ? ground.frame.firstStyle[cutout.toWhole(owner)] : kNoIndex);
  }
  problem.order =
      orderNets(design, problem.grid, problem.access, problem.obstacles, problem.strategy);
  int32_t rank = 0;
  for (const NetId id : problem.order.nets) {
    NetPlan& plan = problem.order.plans[id];
    plan.owner = framed.ownerOf[plan.owner];
    plan.startRound = std::min(plan.startRound, rank++);
  }
}

}  // namespace

std::optional<SiteProblem> frameSite(const Ground& ground, const Site& site,
                                     std::span<const NetId> changedNets, Cutout& cutout) {
  const Problem& frame = ground.frame;
  const LayerBox place{LayerId::kNone, site.box};
  cutout.fill(Places({&place, 1}));
  const Design& design = cutout.design();
  for (const Link& link : site.links) cutout.toLocal(link.net);
  GridPlan grid = siteGrid(frame.grid, design, site.box, ground.limits.region());
  if (std::ranges::none_of(grid.layers(), &GridLayer::carriesWires)) return std::nullopt;

  std::vector<FigureRules> rules = figureRules(design.tech, grid, frame.vias);
  const Box room = overlap(frame.die, ground.limits.region());
  SiteProblem framed{
      {overlap(grown(site.box, std::ranges::max(ground.layout.halos().markers)), room),
       frame.placementStep,
       std::move(grid),
       frame.vias,
       std::move(rules),
       {},
       frame.wireStyles,
       {},
       {},
       {}},
      flattenWithCutArrays(design),
      {}};
  framed.problem.strategy = frame.strategy;
  addObstacles(ground, design, framed.shapes, framed.problem);
  addWires(ground, site, changedNets, cutout, framed.problem);
  framed.problem.access = findSiteAccess(ground, site, cutout, framed.shapes, framed.problem);
  orderLinks(ground, site, cutout, framed);
  return framed;
}

}  // namespace mikami
