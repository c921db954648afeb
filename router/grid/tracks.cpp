#include "router/grid/tracks.hpp"

#include <algorithm>

namespace mikami {
namespace {

/// True if another track than the one at `at` lies closer to it than `pitch`.
bool isCrowded(const std::vector<Coord>& sorted, Coord at, Coord pitch) {
  const auto next = std::ranges::upper_bound(sorted, at - pitch);
  return next != sorted.end() && *next != at && *next < at + pitch;
}

}  // namespace

void sortUnique(std::vector<Coord>& values) {
  // Tracks come in a few rising runs, which a merge sort joins far sooner than a quicksort.
  std::ranges::stable_sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

Coord leastPitch(const Layer& layer) {
  return std::max(1, layer.width + requiredSpacing(layer.rules.basic, layer.width, 0));
}

std::vector<Coord> Tracks::of(LayerId id, bool vertical) const {
  // No wire joins the tracks of two layers outside the range, so their vias must line up.
  if (id < wires_.lowest || id > wires_.highest) {
    const int inward = id < wires_.lowest ? 1 : -1;
    const LayerId next = nextRoutingLayer(design_.tech, id, inward);
    const LayerId model = nextRoutingLayer(design_.tech, next, inward);
    if (next < wires_.lowest || next > wires_.highest) return of(model, vertical);
  }
  const Layer& layer = design_.tech.layers[id];
  std::vector<Coord> tracks;
  std::vector<Coord> crowded;
  for (const TrackPattern& pattern : design_.tracks) {
    if (pattern.layer != id || pattern.isVertical != vertical) continue;
    std::vector<Coord> fresh;
    for (int32_t i = 0; i < pattern.count; ++i) {
      const Coord at = pattern.start + i * pattern.step;
      const bool isSpare = id != accessLayer_ && isCrowded(tracks, at, leastPitch(layer));
      (isSpare ? crowded : fresh).push_back(at);
    }
    tracks.insert(tracks.end(), fresh.begin(), fresh.end());
    sortUnique(tracks);
  }
  if (tracks.empty()) tracks = byPitch(layer, vertical);
  if (!crowded.empty()) keepThoseOverPins(id, vertical, crowded);
  tracks.insert(tracks.end(), crowded.begin(), crowded.end());
  const Coord step = placementStep(design_);
  for (Coord& at : tracks) at = floorTo(at, step);
  sortUnique(tracks);
  return tracks;
}

std::vector<Coord> Tracks::byPitch(const Layer& layer, bool vertical) const {
  const Box& die = design_.die;
  const Coord pitch = std::max(vertical ? layer.pitch.x : layer.pitch.y, leastPitch(layer));
  const Coord offset = (vertical ? layer.offset.x : layer.offset.y) % pitch;
  std::vector<Coord> tracks;
  for (Coord at = (vertical ? die.xlo : die.ylo) + offset; at <= (vertical ? die.xhi : die.yhi);
       at += pitch) {
    tracks.push_back(at);
  }
  return tracks;
}

void Tracks::keepThoseOverPins(LayerId id, bool vertical, std::vector<Coord>& tracks) const {
  sortUnique(tracks);
  std::vector<Coord> kept;
  const auto keep = [&](const Box& pin) {
    const Coord half = design_.tech.layers[id].width / 2;
    const auto track = std::ranges::lower_bound(tracks, (vertical ? pin.xlo : pin.ylo) + half);
    if (track != tracks.end() && *track + half <= (vertical ? pin.xhi : pin.yhi))
      kept.push_back(*track);
  };
  for (const Net& net : design_.nets) {
    for (const PinRef pin : net.pins) {
      for (const LayerBox& shape : shapesOf(design_, pin)) {
        if (shape.layer == id) keep(placed(design_, pin, shape.box));
      }
    }
  }
  tracks = std::move(kept);
}

}  // namespace mikami
