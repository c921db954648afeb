#include "io/rc/rc_network.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "router/check/metal/touching_pairs.hpp"
#include "router/model/shapes.hpp"

namespace mikami {
namespace {

/// A rectangle of the net. It is one node, unless it is a wire.
struct Piece {
  LayerBox shape;
  int32_t node = -1;
  int32_t wire = -1;
  std::optional<Point> viaOrigin;
};

class NetworkBuilder {
 public:
  NetworkBuilder(const Design& design, const Electrical& electrical, const Wiring& wiring)
      : design_(design), electrical_(electrical), wiring_(wiring), taps_(wiring.wires.size()) {}

  RcNetwork build(const Net& net) {
    for (const PinRef pin : net.pins) {
      const int32_t node = addNode();
      for (const LayerBox& shape : shapesOf(design_, pin)) {
        pieces_.push_back({{shape.layer, placed(design_, pin, shape.box)}, node, -1, {}});
      }
    }
    for (const LayerBox& patch : wiring_.patches) pieces_.push_back({patch, addNode(), -1, {}});
    for (const PlacedVia& via : wiring_.vias) addVia(via);
    for (int32_t i = 0; i < std::ssize(wiring_.wires); ++i) {
      const Wire& wire = wiring_.wires[i];
      pieces_.push_back({{wire.layer, boxOf(wire)}, -1, i, {}});
      tap(i, wire.from);
      tap(i, wire.to);
    }
    joinTouchingPieces();
    for (int32_t i = 0; i < std::ssize(wiring_.wires); ++i) joinTaps(i);
    return std::move(network_);
  }

 private:
  int32_t addNode() {
    network_.nodes.emplace_back();
    return static_cast<int32_t>(network_.nodes.size() - 1);
  }

  void join(int32_t a, int32_t b, double ohms) {
    if (a == b) return;
    network_.nodes[a].resistors.push_back({b, ohms});
    network_.nodes[b].resistors.push_back({a, ohms});
  }

  /// Its cuts are in parallel.
  void addVia(const PlacedVia& placedVia) {
    const Via& via = design_.tech.vias[placedVia.via];
    const int32_t bottom = addNode();
    const int32_t top = addNode();
    double siemens = 0;
    for (const LayerBox& shape : via.shapes) {
      if (!design_.tech.layers[shape.layer].isCut) {
        const Box box = moved(oriented(shape.box, placedVia.orientation), placedVia.at);
        pieces_.push_back(
            {{shape.layer, box}, shape.layer == via.top ? top : bottom, -1, placedVia.at});
      } else if (const double ohms = electrical_.layers[shape.layer].ohms; ohms > 0) {
        siemens += 1 / ohms;
      }
    }
    join(bottom, top, siemens > 0 ? 1 / siemens : 0);
  }

  /// The node on the wire's centre line that is nearest to the point.
  int32_t tap(int32_t index, Point near) {
    const Wire& wire = wiring_.wires[index];
    const Coord along = manhattan(wire.from, clamped(near, boxOf(wire.from, wire.to)));
    const auto [entry, isNew] = taps_[index].try_emplace(along);
    if (isNew) entry->second = addNode();
    return entry->second;
  }

  void joinTouchingPieces() {
    TouchingPairs pairs;
    for (const auto& [i, j] :
         pairs.among(pieces_, [](const Piece& piece) { return piece.shape.box; })) {
      const Piece& first = pieces_[i];
      const Piece& second = pieces_[j];
      if (first.shape.layer != second.shape.layer) continue;
      // Wires come last, so a via that meets one is the first of the two.
      const Point at =
          first.viaOrigin.value_or(overlap(first.shape.box, second.shape.box).centre());
      const int32_t from = first.wire < 0 ? first.node : tap(first.wire, at);
      join(from, second.wire < 0 ? second.node : tap(second.wire, at), 0);
    }
  }

  /// Each end of a stretch of wire gets half of its capacitance.
  void joinTaps(int32_t index) {
    const Wire& wire = wiring_.wires[index];
    const LayerParasitics& layer = electrical_.layers[wire.layer];
    const double micron = design_.tech.unitsPerMicron;
    const double width = std::max(wire.width, 1) / micron;
    const std::map<Coord, int32_t>& taps = taps_[index];
    for (auto from = taps.begin(), to = std::next(from); to != taps.end(); from = to++) {
      const double length = (to->first - from->first) / micron;
      join(from->second, to->second, layer.ohms * length / width);
      const double half = length * (layer.areaPicofarads * width / 2 + layer.edgePicofarads);
      network_.nodes[from->second].picofarads += half;
      network_.nodes[to->second].picofarads += half;
    }
  }

  const Design& design_;
  const Electrical& electrical_;
  const Wiring& wiring_;
  std::vector<std::map<Coord, int32_t>> taps_;  ///< Each wire's nodes, by distance from its start.
  std::vector<Piece> pieces_;
  RcNetwork network_;
};

}  // namespace

RcNetwork rcNetworkOf(const Design& design, const Electrical& electrical, const Net& net,
                      const Wiring& wiring) {
  return NetworkBuilder(design, electrical, wiring).build(net);
}

}  // namespace mikami
