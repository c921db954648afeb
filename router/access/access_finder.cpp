#include "router/access/access_finder.hpp"

#include <algorithm>
#include <boost/polygon/polygon.hpp>
#include <map>

namespace mikami {
namespace {

/// More choices than this no longer help a pin, and cost time in every search near it.
constexpr size_t kMostAccessPoints = 24;
/// With this many, a pin does without the ones that are much dearer than its best.
constexpr size_t kEnoughAccessPoints = 4;
constexpr int kMuchDearerInPitches = 2;
/// A pad that is half a pitch wider than its wire takes the tracks on both sides.
constexpr int kPricePerExcessWidth = 4;
/// Metal off its track takes the next track too, for about this length.
constexpr int kOffTrackInPitches = 2;
/// With fewer, a pin also gets those that jog to the next track.
constexpr size_t kAmpleAccessPoints = 5;
/// With fewer, a pin also gets those that only some routes can use, at this price.
constexpr size_t kFewAccessPoints = 2;
constexpr int kLastResortInPitches = 4;
/// A long pin, such as a fixed wire, is sampled at about this many places along each side.
constexpr int kMostSamples = 16;
/// Shapes further from a pin than this cannot matter to its via or stub.
constexpr int kSceneInPitches = 6;

std::vector<LayerBox> maximalRectangles(std::span<const Shape> shapes, const Technology& tech) {
  namespace polygon = boost::polygon;
  std::map<LayerId, polygon::polygon_90_set_data<Coord>> metal;
  for (const auto& [box, layer, kind, owner, instance, item] : shapes) {
    if (tech.layers[layer].isCut || box.width() == 0) continue;
    metal[layer].insert(polygon::rectangle_data<Coord>(box.xlo, box.ylo, box.xhi, box.yhi));
  }
  std::vector<LayerBox> all;
  for (const auto& [layer, set] : metal) {
    std::vector<polygon::rectangle_data<Coord>> rects;
    polygon::get_max_rectangles(rects, set);
    for (const auto& r : rects) all.push_back({layer, {xl(r), yl(r), xh(r), yh(r)}});
  }
  return all;
}

Coord floorTo(Coord value, Coord step) { return value - ((value % step) + step) % step; }

/// The grid coordinates in [low, high], thinned out if there are many.
std::vector<Coord> sampled(const Axis& axis, Coord low, Coord high) {
  const IndexRange range = axis.within(low, high);
  std::vector<Coord> values;
  for (int i = range.first; i < range.stop; i += range.size() / kMostSamples + 1) {
    values.push_back(axis.at[i]);
  }
  return values;
}

/// Where a via may stand along one axis of a pin's rectangle: on the grid, in the middle, or with
/// its pad flush with either side. One that overhangs has only its pad on the pin.
std::vector<Coord> contactsAlong(const Axis& axis, Coord low, Coord high, Coord padLow,
                                 Coord padHigh, Coord step, bool mayOverhang) {
  std::vector<Coord> values =
      mayOverhang ? sampled(axis, low - padHigh + 1, high - padLow - 1) : sampled(axis, low, high);
  for (const Coord value : {floorTo(low + (high - low - padLow - padHigh) / 2, step),
                            -floorTo(padLow - low, step), floorTo(high - padHigh, step)}) {
    if (low <= value && value <= high && std::ranges::find(values, value) == values.end()) {
      values.push_back(value);
    }
  }
  if (mayOverhang) {
    const Coord middle = low + (high - low) / 2;
    values.insert(values.end(), {floorTo(middle - padLow, step), -floorTo(padHigh - middle, step)});
  }
  return values;
}

/// The grid coordinate at `value`, or else those on either side of it, and `further` more each way.
IndexRange around(const Axis& axis, Coord value, int further) {
  const int next = axis.firstFrom(value);
  const int first = next < axis.count && axis.at[next] == value ? next : next - 1;
  return common({first - further, next + 1 + further}, {0, axis.count});
}

Coord acrossTrack(const Box& box, const GridLayer& layer) {
  return layer.isVertical ? box.dx() : box.dy();
}

bool widensWire(const Technology& tech, const GridLayer& layer, const Box& pad, Point cell) {
  const BasicRules& rules = tech.layers[layer.layer].rules.basic;
  const Box merged = withTrack(layer, pad, cell);
  return acrossTrack(merged, layer) <= acrossTrack(pad, layer) + 2 * layer.halfWidth &&
         requiredSpacing(rules, merged.width(), merged.length()) >
             requiredSpacing(rules, pad.width(), pad.length());
}

bool sameCell(const AccessPoint& a, const AccessPoint& b) {
  return a.cell == b.cell && a.layer == b.layer;
}
bool sameVia(const AccessPoint& a, const AccessPoint& b) {
  return sameCell(a, b) && a.via == b.via;
}

/// False if the stub would run the wrong way on a layer that forbids it.
bool mayRun(const GridLayer& layer, const AccessPoint& access) {
  return !layer.carriesWires() || ((layer.eastRate > 0 || access.contact.x == access.cell.x) &&
                                   (layer.northRate > 0 || access.contact.y == access.cell.y));
}

}  // namespace

AccessFinder::AccessFinder(const Design& design, const GridPlan& plan,
                           std::span<const ViaFigures> vias, std::span<const FigureRules> rules)
    : design_(design),
      plan_(plan),
      vias_(vias),
      rules_(rules),
      step_(placementStep(design)),
      pitch_(plan.pitch()),
      checker_(design) {}

std::vector<AccessPoint> AccessFinder::find(std::span<const Shape> pin,
                                            std::span<const Shape> scene) {
  rects_ = maximalRectangles(pin, design_.tech);
  owner_ = pin.front().owner;
  gatherNearby(scene);
  propose(Reach::kNearestTracks);
  std::vector<AccessPoint> found;
  const auto leadsOnByVia = [&](const AccessPoint& a) { return a.hasVia() && leadsOn(a); };
  takeBest(found, sameCell, leadsOnByVia);
  // Neighbours may leave room only for another via, or for one a little further along.
  if (std::ranges::none_of(found, &AccessPoint::pinPadIsBuried))
    takeBest(found, sameVia, leadsOnByVia);
  if (found.size() < kAmpleAccessPoints) {
    // The tracks over the pin may be taken by power wiring, or by the pins beside it.
    propose(Reach::kNextTracks);
    takeBest(found, sameCell, leadsOnByVia);
  }
  if (found.size() < kFewAccessPoints) {
    propose(Reach::kOverhang);
    takeBest(found, sameCell, leadsOnByVia);
  }
  const bool hasFew = found.size() < kFewAccessPoints;
  // Stubs are taken apart from vias, since the search adds the price of a via.
  takeBest(found, sameCell, [&](const AccessPoint& a) {
    return !a.hasVia() && boxOf(a.contact, a.cell).width() == 0 && isLegal(a);
  });
  if (hasFew) {
    // The rest are legal only with few routes, as a stub that bends right beside its pin is.
    for (AccessPoint& candidate : candidates_) candidate.detour += kLastResortInPitches * pitch_;
    takeBest(found, sameCell, [&](const AccessPoint& a) { return isLegal(a); });
  }
  // A broken rule is easier to see and to mend by hand than an open.
  if (found.empty())
    takeBest(found, sameCell, [&](const AccessPoint& a) { return gatherTrial(a, {}); });
  return found;
}

void AccessFinder::gatherNearby(std::span<const Shape> scene) {
  Box reach = emptyBox();
  for (const LayerBox& rect : rects_) {
    const int layer = plan_.find(rect.layer);
    const Coord pitch = std::max(pitch_, layer >= 0 ? plan_.layers()[layer].pitch : 0);
    reach = hull(reach, grown(rect.box, kSceneInPitches * pitch));
  }
  nearby_.clear();
  for (const Shape& shape : scene) {
    const Box zone = grown(shape.box, reachOf(rules_[indexOf(shape.layer)], Figure{shape.box}));
    if (touches(zone, reach)) nearby_.push_back({shape, zone});
  }
}

void AccessFinder::propose(Reach reach) {
  reach_ = reach;
  candidates_.clear();
  for (const LayerBox& rect : rects_) {
    proposeVias(rect);
    const int layer = plan_.find(rect.layer);
    if (layer >= 0) proposeStubs(rect, layer);
  }
  std::ranges::stable_sort(candidates_, {}, &AccessPoint::detour);
}

template <class Same, class Test>
void AccessFinder::takeBest(std::vector<AccessPoint>& found, Same isSame, Test isGood) const {
  const size_t first = found.size();
  for (const AccessPoint& candidate : candidates_) {
    const size_t count = found.size() - first;
    if (count == kMostAccessPoints ||
        (count >= kEnoughAccessPoints &&
         candidate.detour > found[first].detour + kMuchDearerInPitches * pitch_)) {
      return;
    }
    const auto repeats = [&](const AccessPoint& other) { return isSame(other, candidate); };
    if (std::ranges::none_of(found, repeats) && isGood(candidate)) found.push_back(candidate);
  }
}

/// True if the access point is legal together with a wire that leaves its cell along the track,
/// one way or the other, and has the minimum area.
bool AccessFinder::leadsOn(const AccessPoint& access) {
  const GridLayer& layer = plan_.layers()[access.layer];
  if (!layer.carriesWires()) return isLegal(access);
  const Coord shortest = rules_[indexOf(layer.layer)].minLength;
  const Coord length = floorTo(std::max(pitch_ * 2, shortest), step_);
  return std::ranges::any_of(std::array{length, -length}, [&](Coord way) {
    const Point end = access.cell + (layer.isVertical ? Point{0, way} : Point{way, 0});
    return isLegal(access, layer.wire(access.cell, end));
  });
}

void AccessFinder::proposeVias(const LayerBox& rect) {
  for (int via = 0; via < std::ssize(vias_); ++via) {
    const bool fromBelow = vias_[via].bottom.layer == rect.layer;
    if (!fromBelow && vias_[via].top.layer != rect.layer) continue;
    const Figure& gridPad = fromBelow ? vias_[via].top : vias_[via].bottom;
    const int layer = plan_.find(gridPad.layer);
    if (layer < 0) continue;
    const GridLayer& grid = plan_.layers()[layer];
    const Coord excess = std::max(0, acrossTrack(gridPad.box, grid) - 2 * grid.halfWidth);
    proposeVia(rect, static_cast<int16_t>(via), layer, kPricePerExcessWidth * excess);
  }
}

void AccessFinder::proposeVia(const LayerBox& rect, int16_t via, int layer, Coord viaPrice) {
  const GridLayer& grid = plan_.layers()[layer];
  const bool fromBelow = vias_[via].bottom.layer == rect.layer;
  const Figure& pinPad = fromBelow ? vias_[via].bottom : vias_[via].top;
  const Box& gridPad = (fromBelow ? vias_[via].top : vias_[via].bottom).box;
  const Box& r = rect.box;
  const int further = reach_ == Reach::kNearestTracks ? 0 : 1;
  const auto ys = contactsAlong(grid.y, r.ylo, r.yhi, pinPad.box.ylo, pinPad.box.yhi, step_,
                                reach_ == Reach::kOverhang);
  for (const Coord x : contactsAlong(grid.x, r.xlo, r.xhi, pinPad.box.xlo, pinPad.box.xhi, step_,
                                     reach_ == Reach::kOverhang)) {
    for (const Coord y : ys) {
      AccessPoint access{.contact = {x, y}, .cell = {}, .via = via};
      access.layer = static_cast<uint8_t>(layer);
      access.stubStartsInX = grid.isVertical;
      describePinPad(moved(pinPad, access.contact), access);
      const Coord price = access.detour + viaPrice;
      const IndexRange columns = around(grid.x, x, grid.isVertical ? further : 0);
      const IndexRange rows = around(grid.y, y, grid.isVertical ? 0 : further);
      for (int k = 0; k < columns.size() * rows.size(); ++k) {
        access.cell = {grid.x.at[columns.first + k % columns.size()],
                       grid.y.at[rows.first + k / columns.size()]};
        // Where no wire may run, the pads of the two vias must join by themselves.
        if (!grid.carriesWires() && !contains(moved(gridPad, access.contact), access.cell))
          continue;
        if (!mayRun(grid, access)) continue;
        access.detour = price + stubPrice(access);
        access.padWidensWire =
            widensWire(design_.tech, grid, moved(gridPad, access.contact), access.cell);
        if (access.padWidensWire) access.detour += pitch_;
        candidates_.push_back(access);
      }
    }
  }
}

void AccessFinder::describePinPad(const Figure& pad, AccessPoint& access) const {
  const Box& b = pad.box;
  int64_t covered = 0;
  for (const LayerBox& rect : rects_) {
    if (rect.layer != pad.layer || !intersects(rect.box, b)) continue;
    covered = std::max(covered, overlap(rect.box, b).area());
    access.pinPadBuriedSides |= side::passedBy(rect.box, b);
  }
  access.pinPadIsBuried = covered == b.area();
  // Metal that juts out of the pin may get in the way of a neighbour's via.
  access.detour =
      static_cast<Coord>(pitch_ * (b.area() - covered) / std::max<int64_t>(b.area(), 1));
}

Coord AccessFinder::stubPrice(const AccessPoint& access) const {
  const Box stub = boxOf(access.contact, access.cell);
  const Coord across = acrossTrack(stub, plan_.layers()[access.layer]);
  const Coord along = stub.dx() + stub.dy() - across;
  return along + (across > 0 ? 2 * across + kOffTrackInPitches * pitch_ : 0);
}

void AccessFinder::proposeStubs(const LayerBox& rect, int layer) {
  if (!plan_.layers()[layer].carriesWires()) return;
  proposeStubsAlong(rect.box, layer, true);
  proposeStubsAlong(rect.box, layer, false);
}

/// A pin blocks the cells around it for every net, its own too. A stub runs to the first free one.
void AccessFinder::proposeStubsAlong(const Box& rect, int layer, bool alongX) {
  const GridLayer& grid = plan_.layers()[layer];
  if ((alongX ? grid.eastRate : grid.northRate) == 0) return;
  const Axis& along = alongX ? grid.x : grid.y;
  const Axis& across = alongX ? grid.y : grid.x;
  const Box r = alongX ? rect : Box{rect.ylo, rect.xlo, rect.yhi, rect.xhi};
  const auto point = [alongX](Coord a, Coord b) { return alongX ? Point{a, b} : Point{b, a}; };

  const BasicRules& rules = design_.tech.layers[grid.layer].rules.basic;
  Coord clearance = requiredSpacing(rules, std::max(r.width(), 2 * grid.halfWidth), r.dy());
  for (int i = 0; i < rules.endOfLineCount; ++i) {
    clearance = std::max(clearance, rules.endOfLines[i].space);
  }
  clearance += grid.halfWidth;

  std::vector<Coord> lines = sampled(across, r.ylo + grid.halfWidth, r.yhi - grid.halfWidth);
  if (lines.empty()) lines.push_back(floorTo(r.centre().y, step_));
  const Coord inset = std::min(grid.halfWidth, r.dx() / 2);
  const std::array<std::pair<Coord, int>, 2> exits{
      {{-floorTo(-r.xlo - inset, step_), along.firstFrom(r.xlo - clearance + 1) - 1},
       {floorTo(r.xhi - inset, step_), along.firstFrom(r.xhi + clearance)}}};
  for (const auto& [start, stop] : exits) {
    if (stop < 0 || stop >= along.count) continue;
    for (const Coord line : lines) {
      const IndexRange tracks = around(across, line, 0);
      for (int track = tracks.first; track < tracks.stop; ++track) {
        AccessPoint access{.contact = point(start, line),
                           .cell = point(along.at[stop], across.at[track])};
        access.layer = static_cast<uint8_t>(layer);
        access.stubStartsInX = alongX;
        access.detour = stubPrice(access);
        if (mayRun(grid, access)) candidates_.push_back(access);
      }
    }
  }
}

/// Metal may leave the die only where the pin does.
bool AccessFinder::staysInDie(const Figure& figure) const {
  return contains(design_.die, figure.box) ||
         std::ranges::any_of(rects_, [&](const LayerBox& rect) {
           return rect.layer == figure.layer && contains(hull(design_.die, rect.box), figure.box);
         });
}

bool AccessFinder::isLegal(const AccessPoint& access, const Figure& wire) {
  return gatherTrial(access, wire) && checker_.isClean(trial_);
}

/// Puts the access point, and the shapes that matter to it, into `trial_`. False if it fails a
/// quick test, above all if it touches other metal.
bool AccessFinder::gatherTrial(const AccessPoint& access, const Figure& wire) {
  trial_.clear();
  bool isInside = true;
  const auto add = [this](const Figure& f) {
    trial_.push_back({f.box, f.layer, ShapeKind::kRouted, owner_});
  };
  forEachAccessFigure(access, plan_.layers().data(), vias_.data(), [&](const Figure& figure) {
    if (!figure.isMetal()) return;
    add(figure);
    isInside = isInside && staysInDie(figure);
  });
  if (!isInside) return false;
  if (wire.layer != LayerId::kNone) add(wire);
  const size_t added = trial_.size();
  for (const auto& [shape, zone] : nearby_) {
    bool matters = shape.owner == owner_ &&
                   touches(zone, grown(boxOf(access.contact, access.cell), 2 * pitch_));
    for (const Shape& own : std::span(trial_).first(added)) {
      if (own.layer != shape.layer || !touches(zone, own.box)) continue;
      if (shape.owner != owner_ && touches(shape.box, own.box)) return false;
      matters = true;
      // A route must not depend on the tracks beside it staying empty, as some end rules allow.
      const FigureRules& rules = rules_[indexOf(shape.layer)];
      if (shape.owner != owner_ && own.layer == wire.layer && rules.linksLineEnds &&
          endsClash(rules,
                    buried({own.box, own.layer, wire.ends}, side::passedBy(wire.box, own.box)),
                    {shape.box, shape.layer}) &&
          own.box != wire.box) {
        return false;
      }
    }
    if (matters) trial_.push_back(shape);
  }
  return true;
}

}  // namespace mikami
