#include "router/access/access_finder.hpp"

#include <algorithm>
#include <boost/polygon/polygon.hpp>
#include <map>

#include "router/tune.hpp"

namespace mikami {
namespace {

/// More choices than this no longer help a pin, and cost time in every search near it.
constexpr size_t kMostAccessPoints = 24;
/// With this many, a pin does without the ones that are much dearer than its best.
#define kEnoughAccessPoints size_t(tune("ENOUGH", 4))
#define kMuchDearerInPitches tune("DEARER", 2)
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
/// its pad flush with either side.
std::vector<Coord> contactsAlong(const Axis& axis, Coord low, Coord high, Coord padLow,
                                 Coord padHigh, Coord step) {
  std::vector<Coord> values = sampled(axis, low, high);
  for (const Coord value : {floorTo(low + (high - low - padLow - padHigh) / 2, step),
                            -floorTo(padLow - low, step), floorTo(high - padHigh, step)}) {
    if (low <= value && value <= high && std::ranges::find(values, value) == values.end()) {
      values.push_back(value);
    }
  }
  return values;
}

/// The grid coordinate at `value`, or else those on either side of it.
IndexRange around(const Axis& axis, Coord value) {
  const int next = axis.firstFrom(value);
  if (next < axis.count && axis.at[next] == value) return {next, next + 1};
  return common({next - 1, next + 1}, {0, axis.count});
}

Coord acrossTrack(const Box& box, const GridLayer& layer) {
  return layer.isVertical ? box.dx() : box.dy();
}

/// False if the stub would run the wrong way on a layer that forbids it.
bool mayRun(const GridLayer& layer, const AccessPoint& access) {
  return !layer.carriesWires() || ((layer.eastRate > 0 || access.contact.x == access.cell.x) &&
                                   (layer.northRate > 0 || access.contact.y == access.cell.y));
}

}  // namespace

AccessFinder::AccessFinder(const Design& design, const GridPlan& plan,
                           std::span<const ViaFigures> vias)
    : design_(design),
      plan_(plan),
      vias_(vias),
      step_(placementStep(design)),
      pitch_(plan.pitch()),
      checker_(design) {}

std::vector<AccessPoint> AccessFinder::find(std::span<const Shape> pin,
                                            std::span<const Shape> scene) {
  rects_ = maximalRectangles(pin, design_.tech);
  candidates_.clear();
  Box reach = emptyBox();
  for (const LayerBox& rect : rects_) {
    proposeVias(rect);
    const int layer = plan_.find(rect.layer);
    if (layer >= 0) proposeStubs(rect, layer);
    const Coord pitch = std::max(pitch_, layer >= 0 ? plan_.layers()[layer].pitch : 0);
    reach = hull(reach, grown(rect.box, kSceneInPitches * pitch));
  }
  nearby_.clear();
  std::ranges::copy_if(scene, std::back_inserter(nearby_),
                       [&](const Shape& shape) { return touches(shape.box, reach); });
  std::ranges::stable_sort(candidates_, {}, &AccessPoint::detour);

  // Vias and stubs are priced apart, since the search adds the price of a via.
  std::vector<AccessPoint> found;
  for (const bool byVia : {true, false}) {
    const size_t first = found.size();
    for (const AccessPoint& candidate : candidates_) {
      if ((candidate.via != AccessPoint::kNoVia) != byVia) continue;
      // A stub that bends right beside its pin leaves notches, so it is only a last resort.
      if (!byVia && first > 0 && boxOf(candidate.contact, candidate.cell).width() > 0) continue;
      const size_t count = found.size() - first;
      if (count == kMostAccessPoints ||
          (count >= kEnoughAccessPoints &&
           candidate.detour > found[first].detour + kMuchDearerInPitches * pitch_)) {
        break;
      }
      const auto sameCell = [&](const AccessPoint& other) {
        return other.cell == candidate.cell && other.layer == candidate.layer;
      };
      if (std::ranges::none_of(found, sameCell) && isLegal(candidate, pin.front().owner)) {
        found.push_back(candidate);
      }
    }
  }
  return found;
}

void AccessFinder::proposeVias(const LayerBox& rect) {
  for (int16_t via = 0; via < std::ssize(vias_); ++via) {
    const bool fromBelow = vias_[via].bottom.layer == rect.layer;
    if (!fromBelow && vias_[via].top.layer != rect.layer) continue;
    const Figure& gridPad = fromBelow ? vias_[via].top : vias_[via].bottom;
    const int layer = plan_.find(gridPad.layer);
    if (layer < 0) continue;
    // A pad that is wider than the wire crowds the tracks beside it.
    const GridLayer& grid = plan_.layers()[layer];
    const Coord excess = std::max(0, acrossTrack(gridPad.box, grid) - 2 * grid.halfWidth);
    proposeVia(rect, via, layer, tune("EXCESS", 4) * excess);
  }
}

void AccessFinder::proposeVia(const LayerBox& rect, int16_t via, int layer, Coord viaPrice) {
  const GridLayer& grid = plan_.layers()[layer];
  const bool fromBelow = vias_[via].bottom.layer == rect.layer;
  const Figure& pinPad = fromBelow ? vias_[via].bottom : vias_[via].top;
  const Box& gridPad = (fromBelow ? vias_[via].top : vias_[via].bottom).box;
  const Box& r = rect.box;
  const auto ys = contactsAlong(grid.y, r.ylo, r.yhi, pinPad.box.ylo, pinPad.box.yhi, step_);
  for (const Coord x : contactsAlong(grid.x, r.xlo, r.xhi, pinPad.box.xlo, pinPad.box.xhi, step_)) {
    for (const Coord y : ys) {
      AccessPoint access{.contact = {x, y}, .cell = {}, .via = via};
      access.layer = static_cast<uint8_t>(layer);
      access.stubStartsInX = grid.isVertical;
      describePinPad(moved(pinPad, access.contact), access);
      const Coord price = access.detour + viaPrice;
      const IndexRange columns = around(grid.x, x);
      const IndexRange rows = around(grid.y, y);
      for (int k = 0; k < columns.size() * rows.size(); ++k) {
        access.cell = {grid.x.at[columns.first + k % columns.size()],
                       grid.y.at[rows.first + k / columns.size()]};
        // Where no wire may run, the pads of the two vias must join by themselves.
        if (!grid.carriesWires() && !contains(moved(gridPad, access.contact), access.cell)) continue;
        if (!mayRun(grid, access)) continue;
        access.detour = price + stubPrice(access);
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
  access.detour = static_cast<Coord>(pitch_ * (b.area() - covered) / std::max<int64_t>(b.area(), 1));
}

Coord AccessFinder::stubPrice(const AccessPoint& access) const {
  const Box stub = boxOf(access.contact, access.cell);
  const Coord across = acrossTrack(stub, plan_.layers()[access.layer]);
  const Coord along = stub.dx() + stub.dy() - across;
  // Metal off the track takes the next track too.
  return along + (across > 0 ? 2 * across + pitch_ * tune("OFFTRACK", 4) / 2 : 0);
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
      const IndexRange tracks = around(across, line);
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

bool AccessFinder::isLegal(const AccessPoint& access, int32_t owner) {
  trial_.clear();
  bool isInside = true;
  forEachAccessFigure(access, plan_.layers().data(), vias_.data(), [&](const Figure& figure) {
    trial_.push_back({figure.box, figure.layer, ShapeKind::kRouted, owner});
    // Metal may leave the die only where the pin does.
    isInside &= contains(design_.die, figure.box) ||
                std::ranges::any_of(rects_, [&](const LayerBox& rect) {
                  return rect.layer == figure.layer &&
                         contains(hull(design_.die, rect.box), figure.box);
                });
  });
  if (!isInside) return false;
  trial_.insert(trial_.end(), nearby_.begin(), nearby_.end());
  return checker_.isClean(trial_);
}

}  // namespace mikami
