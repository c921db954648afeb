#include "router/eco/wires/links.hpp"

#include "router/check/metal/disjoint_pieces.hpp"
#include "router/eco/wires/piece_tree.hpp"
#include "router/eco/wires/pruner.hpp"

namespace mikami {
namespace {

// In pitches.
/// Half the price of a via, as a via spans two layers: a cut and a metal.
constexpr Coord kPricePerLayer = 2;
/// A loose wire that is shorter is routed anew sooner than joined at both ends.
constexpr Coord kShortestLooseWire = 12;
/// New wire may land this far from the nearest point of the old.
constexpr Coord kLandingRadius = 8;
/// A pin up to this size counts as one spot, and all of it may be entered.
constexpr Coord kSmallPin = 24;

class LinkPlanner {
 public:
  LinkPlanner(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
              const Problem& frame)
      : tech_(design.tech),
        net_(net),
        wiring_(wiring),
        limits_(limits),
        frame_(frame),
        pitch_(frame.grid.pitch()),
        graph_(graphOf(design, net, wiring, limits, wiring.count())),
        pruner_(design, net, wiring, graph_),
        isNeeded_(graph_.pieceOf.size()) {}

  LinkPlan plan() {
    addPadSpots();
    addWireSpots();
    std::ranges::stable_sort(spots_, {}, &Spot::piece);
    std::vector<std::array<int32_t, 2>> joints;
    for (const auto [a, b] : joinPieces(spots_, isNeeded_)) {
      const Point middle = between(spots_[a].box, spots_[b].box).centre();
      joints.push_back({land(spots_[a], middle), land(spots_[b], middle)});
    }
    LinkPlan plan{pruner_.prune(limits_, frame_.rules), {}};
    DisjointPieces sets;
    sets.reset(ends_.size());
    for (const auto [a, b] : joints) sets.join(a, b);
    const std::span<const int32_t> linkOf = sets.numbered();
    for (size_t i = 0; i < ends_.size(); ++i) {
      if (linkOf[i] == std::ssize(plan.links)) plan.links.push_back({net_, {}});
      addLanding(ends_[i], plan.links[linkOf[i]]);
    }
    return plan;
  }

 private:
  struct End {
    Spot spot;
    Point at;
  };

  [[nodiscard]] Coord heightOf(LayerId layer) const {
    return indexOf(layer) * kPricePerLayer * pitch_;
  }

  void addSpot(Spot spot) {
    if (!touches(spot.box, limits_.region())) return;
    spot.box = overlap(spot.box, limits_.region());
    spots_.push_back(spot);
  }

  /// Of special wiring in many pieces, only the largest is joined.
  void addPadSpots() {
    const auto worth = [](const WireGraph::Pad& pad) { return pad.pin ? 0 : pad.shapes.size(); };
    const auto supply = std::ranges::max_element(graph_.pads, {}, worth) - graph_.pads.begin();
    const bool isSupplied = std::ranges::any_of(
        graph_.pads, [&](const WireGraph::Pad& pad) { return !pad.pin && isNeeded(pad); });
    for (int32_t i = 0; i < std::ssize(graph_.pads); ++i) {
      const WireGraph::Pad& pad = graph_.pads[i];
      if (!pad.pin && !isNeeded(pad) && (isSupplied || i != supply)) continue;
      // A pad is entered by a via from the metal above.
      const Coord via = 2 * kPricePerLayer * pitch_;
      Spot whole{emptyBox(), graph_.pieceOf[pad.node], 0, via, -1, i};
      isNeeded_[whole.piece] = 1;
      for (const LayerBox& shape : pad.shapes) {
        whole.box = hull(whole.box, shape.box);
        whole.height = std::max(whole.height, heightOf(shape.layer) + via);
      }
      if (whole.box.length() <= kSmallPin * pitch_) {
        addSpot(whole);
        continue;
      }
      for (const LayerBox& shape : pad.shapes) {
        if (tech_.layers[shape.layer].isCut) continue;
        addSpot({shape.box, whole.piece, heightOf(shape.layer) + via, via, -1, i});
      }
    }
  }

  /// True if a pin lies in the pad's piece. The pins come first among the pads.
  [[nodiscard]] bool isNeeded(const WireGraph::Pad& pad) const {
    return std::ranges::any_of(graph_.pads, [&](const WireGraph::Pad& other) {
      return other.pin && graph_.pieceOf[other.node] == graph_.pieceOf[pad.node];
    });
  }

  [[nodiscard]] bool canLandOn(LayerId layer) const {
    const std::span<const GridLayer> layers = frame_.grid.layers();
    return !limits_.isFrozen(layer) && layer <= layers.back().layer &&
           layer >= nextRoutingLayer(tech_, layers.front().layer, -1);
  }

  void addWireSpots() {
    std::vector<int64_t> length(isNeeded_.size());
    for (const WireGraph::Edge& edge : graph_.edges) {
      length[graph_.pieceOf[edge.from]] += edge.stretch.high - edge.stretch.low;
      if (edge.isFixed) isNeeded_[graph_.pieceOf[edge.from]] = 1;
    }
    for (const WireGraph::Edge& edge : graph_.edges) {
      const int32_t piece = graph_.pieceOf[edge.from];
      if (edge.isVia || (isNeeded_[piece] == 0 && length[piece] < kShortestLooseWire * pitch_)) {
        continue;
      }
      const Wire& wire = wiring_.wires[edge.element];
      if (!canLandOn(wire.layer)) continue;
      addSpot({boxOf(pointAt(wire, edge.stretch.low), pointAt(wire, edge.stretch.high)), piece,
               heightOf(wire.layer), 0, edge.element});
    }
  }

  /// Returns the end's number. Two that lie close together on one piece are one.
  int32_t land(const Spot& spot, Point towards) {
    const Coord step = limits_.placementStep();
    const Point at = clamped({floorTo(towards.x, step), floorTo(towards.y, step)}, spot.box);
    const auto same = std::ranges::find_if(ends_, [&](const End& end) {
      const Coord radius = (spot.pad < 0 ? kLandingRadius : 2 * kSmallPin) * pitch_;
      return end.spot.piece == spot.piece && end.spot.pad == spot.pad &&
             manhattan(end.at, at) <= radius;
    });
    if (spot.wire >= 0) pruner_.hold(spot.wire, isVertical(wiring_.wires[spot.wire]) ? at.y : at.x);
    if (same != ends_.end()) return static_cast<int32_t>(same - ends_.begin());
    ends_.push_back({spot, at});
    return static_cast<int32_t>(ends_.size() - 1);
  }

  void addLanding(const End& end, Link& link) const {
    Landing& landing = link.landings.emplace_back(Landing{end.at});
    const Coord radius = floorTo(kLandingRadius * pitch_, limits_.placementStep());
    const Box near = grown(boxOf(end.at), radius);
    link.box = hull(link.box, boxOf(end.at));
    if (end.spot.pad >= 0) {
      const WireGraph::Pad& pad = graph_.pads[end.spot.pad];
      landing.pin = pad.pin;
      for (const LayerBox& shape : pad.shapes) {
        if (pad.pin || tech_.layers[shape.layer].isCut || !intersects(shape.box, near)) continue;
        landing.metal.push_back({shape.layer, overlap(shape.box, near)});
      }
      return;
    }
    for (const WireGraph::Edge& edge : graph_.edges) {
      if (edge.isVia || !edge.isAlive || graph_.pieceOf[edge.from] != end.spot.piece) continue;
      const Wire& wire = wiring_.wires[edge.element];
      const Box line = boxOf(pointAt(wire, edge.stretch.low), pointAt(wire, edge.stretch.high));
      if (!touches(line, near) || !canLandOn(wire.layer)) continue;
      landing.wires.push_back(partOf(wire, stretchOf(overlap(line, near), isVertical(wire))));
      landing.metal.push_back({wire.layer, boxOf(landing.wires.back())});
    }
  }

  const Technology& tech_;
  NetId net_;
  const Wiring& wiring_;
  const Limits& limits_;
  const Problem& frame_;
  Coord pitch_;
  WireGraph graph_;
  Pruner pruner_;
  std::vector<uint8_t> isNeeded_;  ///< By piece.
  std::vector<Spot> spots_;
  std::vector<End> ends_;
};

}  // namespace

LinkPlan planLinks(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
                   const Problem& frame) {
  return LinkPlanner(design, net, wiring, limits, frame).plan();
}

}  // namespace mikami
