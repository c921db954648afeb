#include "io/view/changes.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "io/view/batcher.hpp"
#include "io/view/design_scene.hpp"
#include "router/model/shapes.hpp"

namespace mikami::view {
namespace {

/// A wire as an interval on its track.
struct Stretch {
  struct Track {
    LayerId layer;
    bool isVertical;
    Coord at;
    Coord width;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with.
    friend auto operator<=>(const Track&, const Track&) = default;
  };
  Track track;
  Coord low;
  Coord high;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with.
  friend auto operator<=>(const Stretch&, const Stretch&) = default;
};

using Piece = std::tuple<LayerId, Coord, Coord, Coord, Coord>;

/// A net's wiring in an order that does not depend on how it was written.
struct Metal {
  std::vector<Stretch> stretches;  ///< Those that touch on a track are joined.
  std::vector<Piece> pieces;       ///< Of vias and patches, whose names may differ between DEFs.
};

Stretch stretchOf(const Wire& wire) {
  const Box line = boxOf(wire.from, wire.to);
  if (line.dy() > 0) return {{wire.layer, true, line.xlo, wire.width}, line.ylo, line.yhi};
  return {{wire.layer, false, line.ylo, wire.width}, line.xlo, line.xhi};
}

Wire wireOf(const Stretch& stretch) {
  const Stretch::Track& track = stretch.track;
  const auto pointAt = [&track](Coord along) {
    return track.isVertical ? Point{track.at, along} : Point{along, track.at};
  };
  const Coord end = track.width / 2;
  return {track.layer, pointAt(stretch.low), pointAt(stretch.high), track.width, end, end};
}

Metal metalOf(const Technology& tech, Wiring wiring) {
  std::vector<Stretch> loose(wiring.wires.size());
  std::ranges::transform(wiring.wires, loose.begin(), stretchOf);
  std::sort(loose.begin(), loose.end());
  Metal metal;
  for (const Stretch& stretch : loose) {
    Stretch* last = metal.stretches.empty() ? nullptr : &metal.stretches.back();
    if (last != nullptr && last->track == stretch.track && stretch.low <= last->high) {
      last->high = std::max(last->high, stretch.high);
    } else {
      metal.stretches.push_back(stretch);
    }
  }
  wiring.wires.clear();
  std::vector<Shape> shapes;
  appendShapes(tech, wiring, NetId::kNone, ShapeKind::kRouted, shapes);
  for (const Shape& s : shapes) {
    metal.pieces.emplace_back(s.layer, s.box.xlo, s.box.ylo, s.box.xhi, s.box.yhi);
  }
  std::ranges::sort(metal.pieces);
  return metal;
}

/// What `metal` has and `other` lacks.
Metal without(const Metal& metal, const Metal& other) {
  Metal rest;
  auto first = other.stretches.begin();
  const auto stop = other.stretches.end();
  for (Stretch left : metal.stretches) {
    while (first != stop && std::tie(first->track, first->high) <= std::tie(left.track, left.low)) {
      ++first;
    }
    for (auto cut = first; cut != stop && cut->track == left.track && cut->low < left.high; ++cut) {
      if (left.low < cut->low) rest.stretches.push_back({left.track, left.low, cut->low});
      left.low = cut->high;
    }
    if (left.low < left.high) rest.stretches.push_back(left);
  }
  std::ranges::set_difference(metal.pieces, other.pieces, std::back_inserter(rest.pieces));
  return rest;
}

/// Returns the length of the wires.
int64_t draw(const Metal& metal, Feature feature, NetId net, Batcher& batcher) {
  int64_t length = 0;
  for (const Stretch& stretch : metal.stretches) {
    batcher.addWire(feature, wireOf(stretch), net);
    length += stretch.high - stretch.low;
  }
  for (const auto& [layer, xlo, ylo, xhi, yhi] : metal.pieces) {
    batcher.addBox(feature, {layer, {xlo, ylo, xhi, yhi}}, net, "via or patch");
  }
  return length;
}

bool isEmpty(const Metal& metal) { return metal.stretches.empty() && metal.pieces.empty(); }

}  // namespace

void addChanges(const Design& base, const Design& design, const Routing& added, Scene& scene) {
  Batcher batcher(scene);
  std::vector<NetDifference>& changes = scene.changes.emplace();
  const auto compare = [&](NetId net, const Metal& before, const Metal& after) {
    const Metal gained = without(after, before);
    const Metal lost = without(before, after);
    if (isEmpty(gained) && isEmpty(lost)) return;
    changes.push_back({net, draw(gained, Feature::kAdded, net, batcher),
                       draw(lost, Feature::kRemoved, net, batcher)});
  };

  std::unordered_map<std::string_view, const Net*> unmatched;
  for (const Net& net : base.nets) unmatched.emplace(net.name, &net);
  for (int32_t index = 0; index < design.nets.count(); ++index) {
    const NetId net{index};
    const auto match = unmatched.extract(design.nets[net].name);
    compare(net, match ? metalOf(base.tech, match.mapped()->wiring) : Metal{},
            metalOf(design.tech, wholeWiring(design, added, net)));
  }
  for (const Net& net : base.nets) {
    if (!unmatched.contains(net.name) || net.wiring.empty()) continue;
    compare(scene.nets.add({net.name}), metalOf(base.tech, net.wiring), {});
  }
}

}  // namespace mikami::view
