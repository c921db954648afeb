#include "router/eco/site/site_access.hpp"

#include "router/access/pin_classes.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kLandingsPerChunk = 32;
/// A terminal's box keeps this near to its landing, so that a long pin does not make a large
/// window.
constexpr Coord kTerminalRadiusInPitches = 12;
/// Metal that lies off the grid is entered at this many of its shapes.
constexpr size_t kMostOffGridShapes = 3;

/// A search takes a fixed shape near a pin to be no worse than a wire that could be moved. This
/// price, about that of one such wire, tips the scale.
constexpr Coord kTooCloseInPitches = 128;

/// How an access point stands to the shapes that can never move.
enum class Fit : uint8_t { kFree, kTooClose, kShorted };

class SiteAccess {
 public:
  SiteAccess(const Ground& ground, const Site& site, const Design& design,
             std::span<const Shape> shapes, const Problem& problem, std::span<AccessFinder> finders)
      : limits_(ground.limits),
        site_(site),
        problem_(problem),
        shapes_(design, shapes),
        classes_(design, shapes_, problem.grid, problem.vias, problem.rules, finders) {
    for (const Obstacle& obstacle : problem.obstacles) {
      if (!obstacle.isSoft) hard_.push_back(&obstacle);
    }
    hardIndex_.build(hard_, [&problem](const Obstacle* obstacle) {
      return grown(obstacle->box, reachOf(problem.rules[indexOf(obstacle->layer)], *obstacle));
    });
  }

  /// The landing is in the cutout's terms.
  [[nodiscard]] std::vector<AccessPoint> pointsOf(NetId net, const Landing& landing,
                                                  AccessFinder& finder) const {
    std::vector<AccessPoint> points;
    if (landing.pin) classes_.pointsOf(*landing.pin, finder).appendTo(points);
    for (const Wire& wire : landing.wires) appendCells(wire, points);
    if (points.empty()) appendOffGrid(net, landing, finder, points);
    std::vector<AccessPoint> usable;
    for (AccessPoint point : points) {
      point.net = net;
      const Fit fit = fitOf(point);
      if (fit == Fit::kTooClose) point.detour += kTooCloseInPitches * problem_.grid.pitch();
      if (fit != Fit::kShorted && isAllowed(point)) usable.push_back(point);
    }
    return usable;
  }

 private:
  /// A wire on the grid is entered at any of its cells, with no metal added.
  void appendCells(const Wire& wire, std::vector<AccessPoint>& points) const {
    const int index = problem_.grid.find(wire.layer);
    if (index < 0) return;
    const GridLayer& layer = problem_.grid.layers()[index];
    forEachCellIn(SerialTeam{}, layer, boxOf(wire.from, wire.to), [&](int column, int row) {
      AccessPoint& point = points.emplace_back();
      point.contact = point.cell = {layer.x.at[column], layer.y.at[row]};
      point.layer = static_cast<uint8_t>(index);
    });
  }

  /// Other metal is entered like a pin.
  void appendOffGrid(NetId net, const Landing& landing, AccessFinder& finder,
                     std::vector<AccessPoint>& points) const {
    std::vector<LayerBox> metal = landing.metal;
    std::ranges::stable_sort(metal, {}, [&landing](const LayerBox& shape) {
      return manhattan(landing.at, clamped(landing.at, shape.box));
    });
    const std::span<const Shape> own = shapes_.wiringOf(net);
    std::vector<Shape> scene(own.begin(), own.end());
    for (Shape& shape : scene) shape.kind = ShapeKind::kSpecial;
    for (const LayerBox& part :
         std::span(metal).first(std::min(metal.size(), kMostOffGridShapes))) {
      const Shape shape{part.box, part.layer, ShapeKind::kSpecial, indexOf(net)};
      std::ranges::copy(finder.find({&shape, 1}, scene), std::back_inserter(points));
    }
  }

  template <class Visit>
  void forEachFigure(const AccessPoint& point, Visit visit) const {
    forEachAccessFigure(point, problem_.grid.layers().data(), problem_.vias.data(),
                        [&](const Figure& figure) {
                          if (figure.isMetal()) visit(figure);
                        });
  }

  [[nodiscard]] bool isAllowed(const AccessPoint& point) const {
    bool isAllowed = contains(site_.box, point.contact);
    forEachFigure(point, [&](const Figure& figure) {
      isAllowed = isAllowed && limits_.allows({figure.layer, figure.box});
    });
    if (!point.hasVia()) return isAllowed;
    const ViaFigures& via = problem_.vias[point.via];
    return isAllowed &&
           contains(limits_.region(), moved(hull(via.bottom.box, via.top.box), point.contact));
  }

  [[nodiscard]] Fit fitOf(const AccessPoint& point) const {
    Fit fit = Fit::kFree;
    forEachFigure(point, [&](const Figure& figure) {
      hardIndex_.forEachTouching(figure.box, [&](int32_t i) {
        const Obstacle& other = *hard_[i];
        const bool isKnown = other.instance != InstanceId::kNone &&
                             (other.instance == point.instance || point.knowsNeighbours);
        if (other.layer != figure.layer || other.net == point.net || isKnown ||
            !clash(problem_.rules[indexOf(figure.layer)], other, figure)) {
          return;
        }
        fit = std::max(fit, touches(other.box, figure.box) ? Fit::kShorted : Fit::kTooClose);
      });
    });
    return fit;
  }

  const Limits& limits_;
  const Site& site_;
  const Problem& problem_;
  ShapeIndex shapes_;
  PinClasses classes_;
  std::vector<const Obstacle*> hard_;
  BoxIndex hardIndex_;
};

void addTerminal(const Landing& landing, const std::vector<AccessPoint>& points, Coord pitch,
                 PinAccess& access) {
  if (points.empty()) return;
  const auto distance = [&](const AccessPoint& point) { return manhattan(point.cell, landing.at); };
  const Point nearest = std::ranges::min(points, {}, distance).cell;
  // A window then takes in only the end of an old wire, and its margin the rest.
  const Box near = grown(boxOf(nearest), landing.pin ? kTerminalRadiusInPitches * pitch : 0);
  Terminal terminal{static_cast<int32_t>(access.points.size()), static_cast<int32_t>(points.size()),
                    emptyBox(), landing.pin.has_value()};
  for (const AccessPoint& point : points) {
    if (contains(near, point.cell)) terminal.box = hull(terminal.box, boxOf(point.cell));
  }
  access.terminals.push_back(terminal);
  access.points.insert(access.points.end(), points.begin(), points.end());
}

}  // namespace

PinAccess findSiteAccess(const Ground& ground, const Site& site, Cutout& cutout,
                         std::span<const Shape> shapes, const Problem& problem) {
  Design& design = cutout.design();
  std::vector<std::pair<NetId, Landing>> landings;
  for (const Link& link : site.links) {
    const NetId net = cutout.toLocal(link.net);
    for (Landing landing : link.landings) {
      if (landing.pin)
        landing.pin = design.nets[net].pins.emplace_back(cutout.toLocal(*landing.pin));
      landings.emplace_back(net, std::move(landing));
    }
  }
  std::vector<AccessFinder> finders =
      finderForEachThread(design, problem.grid, problem.vias, problem.rules);
  const SiteAccess finder(ground, site, design, shapes, problem, finders);
  std::vector<std::vector<AccessPoint>> points(landings.size());
  shareOut(std::ssize(landings), kLandingsPerChunk, [&](int thread, int32_t i) {
    points[i] = finder.pointsOf(landings[i].first, landings[i].second, finders[thread]);
  });

  PinAccess access;
  access.terminalsOf.resize(design.nets.size());
  auto own = points.begin();
  for (const Link& link : site.links) {
    const auto first = static_cast<int>(access.terminals.size());
    for (const Landing& landing : link.landings) {
      addTerminal(landing, *own++, problem.grid.pitch(), access);
    }
    access.terminalsOf.add({first, static_cast<int>(access.terminals.size())});
  }
  return access;
}

}  // namespace mikami
