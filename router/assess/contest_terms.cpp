#include "router/assess/contest_terms.hpp"

#include <algorithm>
#include <array>

#include "router/check/metal/box_index.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Some tens of microseconds of work, which repays handing it to a thread.
constexpr int kNetsPerChunk = 256;

/// The DEF's tracks, or those of the LEF's pitch and offset where it gives none.
class Tracks {
 public:
  explicit Tracks(const Design& design) : patterns_(design.tech.layers.size()) {
    for (const TrackPattern& pattern : design.tracks) {
      patterns_[pattern.layer][pattern.isVertical].push_back(pattern);
    }
    for (int32_t index = 0; index < design.tech.layers.count(); ++index) {
      const auto id = static_cast<LayerId>(index);
      const Layer& layer = design.tech.layers[id];
      const Point first = design.die.low() + layer.offset;
      auto& [horizontal, vertical] = patterns_[id];
      if (horizontal.empty()) horizontal.push_back({id, false, first.y, kMaxCoord, layer.pitch.y});
      if (vertical.empty()) vertical.push_back({id, true, first.x, kMaxCoord, layer.pitch.x});
    }
  }

  [[nodiscard]] bool passThrough(Point point, LayerId layer, bool isVertical) const {
    return std::ranges::any_of(patterns_[layer][isVertical], [&](const TrackPattern& pattern) {
      const Coord offset = (isVertical ? point.x : point.y) - pattern.start;
      const Coord number = pattern.step != 0 ? offset / pattern.step : 0;
      return 0 <= number && number < pattern.count && number * pattern.step == offset;
    });
  }

 private:
  IdVector<LayerId, std::array<std::vector<TrackPattern>, 2>> patterns_;
};

/// One thread's sums and scratch memory, on cache lines of its own.
class alignas(128) Meter {
 public:
  Meter(const Technology& tech, const Tracks& tracks) : tech_(tech), tracks_(tracks) {}

  void beginNet(const Net& net) {
    guides_ = &net.guides;
    guideIndex_.build(net.guides, &LayerBox::box);
    terms_.hasGuides |= !net.guides.empty();
  }

  void add(const Wiring& wiring) {
    for (const Wire& wire : wiring.wires) addWire(wire);
    for (const PlacedVia& via : wiring.vias) addVia(tech_.vias[via.via], via.at);
  }

  void addTo(ContestTerms& sum) const {
    sum.outOfGuideWire += terms_.outOfGuideWire;
    sum.outOfGuideVias += terms_.outOfGuideVias;
    sum.offTrackWire += terms_.offTrackWire;
    sum.offTrackVias += terms_.offTrackVias;
    sum.wrongWayWire += terms_.wrongWayWire;
    sum.hasGuides |= terms_.hasGuides;
  }

 private:
  void addWire(const Wire& wire) {
    const Box line = boxOf(wire.from, wire.to);
    const bool isVertical = line.dy() > 0;
    if (isVertical != tech_.layers[wire.layer].isVertical) terms_.wrongWayWire += line.length();
    if (!tracks_.passThrough(wire.from, wire.layer, isVertical)) {
      terms_.offTrackWire += line.length();
    }
    if (!guides_->empty()) terms_.outOfGuideWire += line.length() - guidedLength(wire.layer, line);
  }

  void addVia(const Via& via, Point at) {
    const auto isOffTrack = [&](LayerId layer) {
      return layer != LayerId::kNone &&
             !tracks_.passThrough(at, layer, tech_.layers[layer].isVertical);
    };
    const auto isOnViaLayer = [&](int32_t guide) {
      return (*guides_)[guide].layer == via.bottom || (*guides_)[guide].layer == via.top;
    };
    if (isOffTrack(via.bottom) || isOffTrack(via.top)) ++terms_.offTrackVias;
    if (!guides_->empty() && !guideIndex_.anyTouching(boxOf(at), isOnViaLayer)) {
      ++terms_.outOfGuideVias;
    }
  }

  /// Guides may overlap, so this is the length of a union.
  Coord guidedLength(LayerId layer, const Box& line) {
    stretches_.clear();
    guideIndex_.forEachTouching(line, [&](int32_t index) {
      const LayerBox& guide = (*guides_)[index];
      if (guide.layer != layer) return;
      const Box inside = overlap(guide.box, line);
      stretches_.emplace_back(manhattan(line.low(), inside.low()),
                              manhattan(line.low(), inside.high()));
    });
    std::ranges::sort(stretches_);
    Coord length = 0;
    Coord reached = 0;
    for (const auto& [from, to] : stretches_) {
      length += std::max(0, to - std::max(from, reached));
      reached = std::max(reached, to);
    }
    return length;
  }

  const Technology& tech_;
  const Tracks& tracks_;
  const std::vector<LayerBox>* guides_ = nullptr;
  BoxIndex guideIndex_;
  std::vector<std::pair<Coord, Coord>> stretches_;
  ContestTerms terms_;
};

}  // namespace

ContestTerms measureContestTerms(const Design& design, const Routing& added) {
  const Tracks tracks(design);
  std::vector<Meter> meters(omp_get_max_threads(), Meter(design.tech, tracks));
  shareOut(design.nets.count(), kNetsPerChunk, [&](int thread, int32_t index) {
    const Net& net = design.nets[NetId{index}];
    Meter& meter = meters[thread];
    meter.beginNet(net);
    meter.add(net.wiring);
    if (!added.empty()) meter.add(added[NetId{index}]);
  });
  ContestTerms sum;
  for (const Meter& meter : meters) meter.addTo(sum);
  return sum;
}

}  // namespace mikami
