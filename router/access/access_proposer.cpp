#include "router/access/access_proposer.hpp"

#include <algorithm>
#include <boost/polygon/polygon.hpp>
#include <map>
#include <numeric>

namespace mikami {
namespace {

/// A pad that is half a pitch wider than its wire takes the tracks on both sides.
constexpr int kPricePerExcessWidth = 4;
/// Metal off its track takes the next track too, for about this length.
constexpr int kOffTrackInPitches = 2;
/// A long pin, such as a fixed wire, is sampled at about this many places along each side.
constexpr int kMostSamples = 16;
/// How many tracks of the next layer a lead may cross, and as a last resort a lead or a stub.
constexpr int kNearCrossings = 4;
constexpr int kFarCrossings = 12;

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

/// Adds the places where a wide pad is flush with one side of a wire on a track, and still on the
/// pin.
void addFlushContacts(const Axis& tracks, Coord low, Coord high, Coord slack,
                      std::vector<Coord>& values) {
  for (const Coord track : sampled(tracks, low - slack, high + slack)) {
    for (const Coord value : {track - slack, track + slack}) {
      if (low <= value && value <= high) values.push_back(value);
    }
  }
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

Coord spacingOf(const BasicRules& rules, const Box& metal) {
  return requiredSpacing(rules, metal.width(), metal.length());
}

bool widensWire(const BasicRules& rules, const GridLayer& layer, const Box& pad, Point cell) {
  const Box merged = withTrack(layer, pad, cell);
  return acrossTrack(merged, layer) <= acrossTrack(pad, layer) + 2 * layer.halfWidth &&
         spacingOf(rules, merged) > spacingOf(rules, pad);
}

/// False if the stub would run the wrong way on a layer that forbids it.
bool mayRun(const GridLayer& layer, const AccessPoint& access) {
  return ((layer.eastRate > 0 || access.contact.x == access.cell.x) &&
          (layer.northRate > 0 || access.contact.y == access.cell.y));
}

}  // namespace

AccessProposer::AccessProposer(const Design& design, const GridPlan& plan,
                               std::span<const ViaFigures> vias)
    : design_(design),
      plan_(plan),
      vias_(vias),
      step_(placementStep(design)),
      pitch_(plan.pitch()) {}

void AccessProposer::setPin(std::span<const Shape> pin) {
  rects_ = maximalRectangles(pin, design_.tech);
}

std::span<AccessPoint> AccessProposer::propose(Reach reach) {
  reach_ = reach;
  candidates_.clear();
  for (const LayerBox& rect : rects_) {
    proposeVias(rect);
    const int layer = plan_.find(rect.layer);
    if (layer >= 0) proposeStubs(rect, layer);
  }
  sortByPrice();
  return candidates_;
}

/// A pin has thousands, and their prices have few digits, which suits a radix sort.
void AccessProposer::sortByPrice() {
  constexpr int kDigitBits = 7;
  constexpr int kDigits = 1 << kDigitBits;
  Coord bitsInUse = 0;
  for (const AccessPoint& access : candidates_) bitsInUse |= access.detour;
  sorted_.resize(candidates_.size());
  for (int shift = 0; int64_t{bitsInUse} >> shift > 0; shift += kDigitBits) {
    std::array<uint32_t, kDigits> places{};
    const auto placeOf = [&](const AccessPoint& access) -> uint32_t& {
      return places[(access.detour >> shift) % kDigits];
    };
    for (const AccessPoint& access : candidates_) ++placeOf(access);
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const AccessPoint& access : candidates_) sorted_[placeOf(access)++] = access;
    candidates_.swap(sorted_);
  }
}

void AccessProposer::proposeVias(const LayerBox& rect) {
  for (int via = 0; via < std::ssize(vias_); ++via) {
    const bool fromBelow = vias_[via].bottom.layer == rect.layer;
    if (!fromBelow && vias_[via].top.layer != rect.layer) continue;
    const Figure& gridPad = fromBelow ? vias_[via].top : vias_[via].bottom;
    const int layer = plan_.find(gridPad.layer);
    if (layer < 0) continue;
    const GridLayer& grid = plan_.layers()[layer];
    const Coord excess = std::max(0, acrossTrack(gridPad.box, grid) - 2 * grid.halfWidth);
    AccessPoint access;
    access.detour = kPricePerExcessWidth * excess;
    access.via = static_cast<int16_t>(via);
    access.layer = static_cast<uint8_t>(layer);
    access.stubStartsInX = grid.isVertical;
    proposeVia(rect, access);
  }
}

void AccessProposer::proposeVia(const LayerBox& rect, AccessPoint access) {
  const GridLayer& grid = plan_.layers()[access.layer];
  const ViaFigures& via = vias_[access.via];
  const Box& pad = (via.bottom.layer == rect.layer ? via.bottom : via.top).box;
  const Box& r = rect.box;
  const bool mayOverhang = reach_ >= Reach::kOverhang;
  auto xs = contactsAlong(grid.x, r.xlo, r.xhi, pad.xlo, pad.xhi, step_, mayOverhang);
  auto ys = contactsAlong(grid.y, r.ylo, r.yhi, pad.ylo, pad.yhi, step_, mayOverhang);
  const Box& gridPad = (via.bottom.layer == rect.layer ? via.top : via.bottom).box;
  const Coord slack = floorTo(acrossTrack(gridPad, grid) / 2 - grid.halfWidth, step_);
  // Elsewhere, a pad that is a little wider than its wire leaves two short edges.
  if (mayOverhang && slack > 0 && !design_.tech.layers[grid.layer].rules.metal.minSteps.empty()) {
    grid.isVertical ? addFlushContacts(grid.x, r.xlo - pad.xhi + 1, r.xhi - pad.xlo - 1, slack, xs)
                    : addFlushContacts(grid.y, r.ylo - pad.yhi + 1, r.yhi - pad.ylo - 1, slack, ys);
  }
  for (const Coord x : xs) {
    for (const Coord y : ys) {
      access.contact = {x, y};
      proposeCells(access);
    }
  }
  if (mayOverhang) proposeLeads(rect, access);
}

/// A pin that lies off its tracks, on a layer where wires cannot bend, can still be lengthened to
/// where a track of the next layer crosses.
void AccessProposer::proposeLeads(const LayerBox& rect, AccessPoint access) {
  // The first ones may be too near the pin's block, or under a power via that stands beside it.
  const int most = reach_ == Reach::kFar ? kFarCrossings : kNearCrossings;
  const int pinLayer = plan_.find(rect.layer);
  if (pinLayer < 0 || !plan_.layers()[pinLayer].carriesWires()) return;
  const bool isVertical = plan_.layers()[pinLayer].isVertical;
  const GridLayer& grid = plan_.layers()[access.layer];
  const Axis& crossings = isVertical ? grid.y : grid.x;
  const Coord half = std::min(plan_.layers()[pinLayer].halfWidth, rect.box.width() / 2);
  const Box core = grown(rect.box, -half);
  const IndexRange over = isVertical ? crossings.within(rect.box.ylo, rect.box.yhi)
                                     : crossings.within(rect.box.xlo, rect.box.xhi);
  const IndexRange near = common({over.first - most, over.stop + most}, {0, crossings.count});
  const Point centre{floorTo(rect.box.centre().x, step_), floorTo(rect.box.centre().y, step_)};
  for (int k = near.first; k < near.stop; ++k) {
    if (over.holds(k)) continue;
    access.contact =
        isVertical ? Point{centre.x, crossings.at[k]} : Point{crossings.at[k], centre.y};
    const Point back = clamped(access.contact, core) - access.contact;
    access.lead = floorTo(isVertical ? back.y : back.x, step_);
    access.leadLayer = static_cast<uint8_t>(pinLayer);
    proposeCells(access);
  }
}

/// Adds the ways from a via at its contact to the cells around it.
void AccessProposer::proposeCells(AccessPoint access) {
  const GridLayer& grid = plan_.layers()[access.layer];
  const ViaFigures& via = vias_[access.via];
  const bool fromBelow = via.top.layer == grid.layer;
  const Box gridPad = moved((fromBelow ? via.top : via.bottom).box, access.contact);
  const Coord price =
      access.detour + std::abs(access.lead) +
      describePinPad(moved(fromBelow ? via.bottom : via.top, access.contact), access);
  const int further = reach_ == Reach::kNearestTracks ? 0 : 1;
  const int along = reach_ == Reach::kFar && access.lead == 0 ? kFarCrossings : 0;
  const IndexRange columns = around(grid.x, access.contact.x, grid.isVertical ? further : along);
  const IndexRange rows = around(grid.y, access.contact.y, grid.isVertical ? along : further);
  const BasicRules& rules = design_.tech.layers[grid.layer].rules.basic;
  // Most layers ask no more of wide metal.
  const bool mayWiden = rules.rangeCount > 0 || rules.tableRows > 0;
  for (int row = rows.first; row < rows.stop; ++row) {
    for (int column = columns.first; column < columns.stop; ++column) {
      access.cell = {grid.x.at[column], grid.y.at[row]};
      // Where no wire may run, the pads of the two vias must join by themselves.
      if (grid.carriesWires() ? !mayRun(grid, access) : !contains(gridPad, access.cell)) continue;
      access.padWidensWire = mayWiden && widensWire(rules, grid, gridPad, access.cell);
      access.detour = price + stubPrice(access) + (access.padWidensWire ? pitch_ : 0);
      candidates_.push_back(access);
    }
  }
}

/// Notes how the pad lies on the pin, and returns the price of that.
Coord AccessProposer::describePinPad(const Figure& pad, AccessPoint& access) const {
  const Box& b = pad.box;
  int64_t covered = 0;
  for (const LayerBox& rect : rects_) {
    if (rect.layer != pad.layer || !intersects(rect.box, b)) continue;
    covered = std::max(covered, overlap(rect.box, b).area());
    access.pinPadBuriedSides |= side::passedBy(rect.box, b);
  }
  access.pinPadIsBuried = covered == b.area();
  // Metal that juts out of the pin may get in the way of a neighbour's via.
  return static_cast<Coord>(pitch_ * (b.area() - covered) / std::max<int64_t>(b.area(), 1));
}

Coord AccessProposer::stubPrice(const AccessPoint& access) const {
  const Box stub = boxOf(access.contact, access.cell);
  const Coord across = acrossTrack(stub, plan_.layers()[access.layer]);
  const Coord along = stub.dx() + stub.dy() - across;
  return along + (across > 0 ? 2 * across + kOffTrackInPitches * pitch_ : 0);
}

void AccessProposer::proposeStubs(const LayerBox& rect, int layer) {
  if (!plan_.layers()[layer].carriesWires()) return;
  proposeStubsAlong(rect.box, layer, true);
  proposeStubsAlong(rect.box, layer, false);
}

/// A pin blocks the cells around it for every net, its own too. A stub runs to the first free one.
void AccessProposer::proposeStubsAlong(const Box& rect, int layer, bool alongX) {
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

}  // namespace mikami
