#include "tools/generate/tile_design.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "router/model/errors.hpp"
#include "router/model/shapes.hpp"
#include "router/parallel/hash.hpp"

namespace mikami {
namespace {

/// One net in this many trades a pin with the next tile. That adds some percent to the wire length,
/// which the tile's upper layers can carry.
constexpr uint64_t kNetsPerTrade = 500;
/// Lining up the tracks widens the gap between two tiles by at most this part of a tile.
constexpr Coord kTileLengthsPerGap = 8;

/// The distance between tiles: the tracks of as many layers as can be, from the bottom up, then lie
/// alike in each.
Coord periodOf(const Design& tile, bool inX) {
  // The IO pins of neighbours face each other across the gap.
  Coord gap = 0;
  for (const Layer& layer : tile.tech.layers) gap = std::max({gap, layer.pitch.x, layer.pitch.y});
  const Coord length = gap + (inX ? tile.die.dx() : tile.die.dy());
  std::vector<TrackPattern> tracks = tile.tracks;
  std::ranges::stable_sort(tracks, {}, &TrackPattern::layer);
  int64_t multiple = std::lcm(tile.defUnit, std::max(tile.tech.manufacturingGrid, 1));
  for (const TrackPattern& pattern : tracks) {
    if (pattern.isVertical != inX || pattern.step <= 0) continue;
    const int64_t wider = std::lcm(multiple, int64_t{pattern.step});
    if (wider <= length / kTileLengthsPerGap) multiple = wider;
  }
  return static_cast<Coord>((length + multiple - 1) / multiple * multiple);
}

bool isSpecial(const Net& net) { return !net.specialWiring.empty() || !net.specialPins.empty(); }

void appendMoved(const Wiring& wiring, Point by, Wiring& all) {
  for (Wire wire : wiring.wires) {
    wire.from = wire.from + by;
    wire.to = wire.to + by;
    all.wires.push_back(wire);
  }
  for (const PlacedVia& via : wiring.vias)
    all.vias.push_back({via.via, via.at + by, via.orientation});
  for (const LayerBox& patch : wiring.patches)
    all.patches.push_back({patch.layer, moved(patch.box, by)});
}

class Tiler {
 public:
  Tiler(const Design& tile, const TileOptions& options)
      : tile_(tile), options_(options), period_{periodOf(tile, true), periodOf(tile, false)} {}

  Design build() && {
    refuseIfTooLarge();
    const Point growth = offsetOf(count() - 1);
    design_.tech = tile_.tech;
    design_.name = tile_.name;
    design_.defUnit = tile_.defUnit;
    design_.die = hull(tile_.die, moved(tile_.die, growth));
    for (TrackPattern pattern : tile_.tracks) {
      if (pattern.step > 0)
        pattern.count += (pattern.isVertical ? growth.x : growth.y) / pattern.step;
      design_.tracks.push_back(pattern);
    }
    design_.nets.resize(tile_.nets.size() * count());
    for (int32_t number = 0; number < count(); ++number) {
      addShapes(number);
      addNets(number);
    }
    for (int32_t number = 0; number < count(); ++number) tradePins(number);
    return std::move(design_);
  }

 private:
  [[nodiscard]] int32_t count() const { return options_.columns * options_.rows; }
  [[nodiscard]] Point offsetOf(int32_t number) const {
    return {number % options_.columns * period_.x, number / options_.columns * period_.y};
  }
  [[nodiscard]] static std::string nameIn(int32_t number, const std::string& name) {
    return fmt::format("t{}_{}", number, name);
  }
  [[nodiscard]] NetId netIn(int32_t number, NetId net) const {
    if (net == NetId::kNone || isSpecial(tile_.nets[net])) return net;
    return NetId{number * tile_.nets.count() + indexOf(net)};
  }
  [[nodiscard]] PinRef pinIn(int32_t number, PinRef pin) const {
    if (pin.instance == InstanceId::kNone) {
      return {pin.instance, pin.pin + number * static_cast<int32_t>(tile_.ioPins.size())};
    }
    return {InstanceId{number * tile_.instances.count() + indexOf(pin.instance)}, pin.pin};
  }

  void refuseIfTooLarge() const {
    const int64_t items = int64_t{tile_.nets.count()} + tile_.instances.count() + 1;
    if (int64_t{options_.columns} * options_.rows > kMaxTiledItems / items) {
      throw InputError(fmt::format("the tiles would have over {} nets and cells", kMaxTiledItems));
    }
    if (tile_.die.xlo + int64_t{options_.columns} * period_.x > kMaxCoord ||
        tile_.die.ylo + int64_t{options_.rows} * period_.y > kMaxCoord) {
      throw InputError("the tiles would reach past the largest coordinate");
    }
  }

  void addShapes(int32_t number) {
    const Point by = offsetOf(number);
    for (const Instance& cell : tile_.instances) {
      design_.instances.add(
          {nameIn(number, cell.name), cell.macro, cell.at + by, cell.orientation});
    }
    for (const IoPin& pin : tile_.ioPins) {
      IoPin copy{nameIn(number, pin.name), netIn(number, pin.net), pin.shapes};
      for (LayerBox& shape : copy.shapes) shape.box = moved(shape.box, by);
      design_.ioPins.push_back(std::move(copy));
    }
    for (Obstruction blockage : tile_.blockages) {
      blockage.box = moved(blockage.box, by);
      design_.blockages.push_back(blockage);
    }
  }

  void addNets(int32_t number) {
    for (int32_t n = 0; n < tile_.nets.count(); ++n) {
      const Net& net = tile_.nets[NetId{n}];
      Net& copy = design_.nets[netIn(number, NetId{n})];
      copy.name = isSpecial(net) ? net.name : nameIn(number, net.name);
      for (const PinRef pin : net.pins) copy.pins.push_back(pinIn(number, pin));
      for (const PinRef pin : net.specialPins) copy.specialPins.push_back(pinIn(number, pin));
      appendMoved(net.specialWiring, offsetOf(number), copy.specialWiring);
    }
  }

  void tradePins(int32_t number) {
    const bool hasEast = number % options_.columns + 1 < options_.columns;
    const bool hasNorth = number / options_.columns + 1 < options_.rows;
    for (int32_t n = 0; n < tile_.nets.count() && (hasEast || hasNorth); ++n) {
      const Net& net = tile_.nets[NetId{n}];
      const uint64_t lot = hashOf(options_.seed, number, n);
      if (lot % kNetsPerTrade != 0 || isSpecial(net) || net.pins.size() < 2 ||
          net.pins.back().instance == InstanceId::kNone) {
        continue;
      }
      const bool goesEast = hasEast && (!hasNorth || lot / kNetsPerTrade % 2 == 0);
      const int32_t other = number + (goesEast ? 1 : options_.columns);
      std::swap(design_.nets[netIn(number, NetId{n})].pins.back(),
                design_.nets[netIn(other, NetId{n})].pins.back());
    }
  }

  const Design& tile_;
  const TileOptions& options_;
  Point period_;
  Design design_;
};

}  // namespace

Design tiledDesign(const Design& tile, const TileOptions& options) {
  return Tiler(tile, options).build();
}

}  // namespace mikami
