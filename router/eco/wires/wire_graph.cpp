#include "router/eco/wires/wire_graph.hpp"

#include "router/check/connectivity.hpp"
#include "router/check/metal/disjoint_pieces.hpp"
#include "router/check/metal/plate.hpp"
#include "router/check/metal/touching_pairs.hpp"
#include "router/eco/state/tile_index.hpp"

namespace mikami {
namespace {

enum class Kind : uint8_t { kWire, kVia, kPad, kPatch };

/// A rectangle of metal.
struct Part {
  LayerBox shape;
  Kind kind = Kind::kWire;
  int32_t element = 0;
  int32_t node = 0;  ///< Of all but a wire, which has one wherever it is touched.
};

/// The surest contacts are taken first, and the others only where nothing else joins the two.
enum class Rank : uint8_t { kDrawn, kCentred, kOnPad, kGrazing, kByPatch };

struct Contact {
  Rank rank = Rank::kDrawn;
  std::array<int32_t, 2> parts{};
  std::array<Coord, 2> along{};  ///< Where it lies on a part that is a wire.
};

std::vector<WireGraph::Pad> padsOf(const Design& design, NetId id) {
  const Net& net = design.nets[id];
  std::vector<WireGraph::Pad> pads;
  for (const PinRef pin : net.pins) {
    std::vector<LayerBox> shapes = shapesOf(design, pin);
    for (LayerBox& shape : shapes) shape.box = placed(design, pin, shape.box);
    if (!shapes.empty()) pads.push_back({pin, std::move(shapes)});
  }
  if (net.specialWiring.empty()) return pads;
  std::vector<Shape> special;
  appendShapes(design.tech, net.specialWiring, id, ShapeKind::kSpecial, special);
  const size_t first = pads.size();
  const std::vector<int32_t> pieces = connectedPieces(design.tech, special);
  for (size_t i = 0; i < special.size(); ++i) {
    if (first + pieces[i] == pads.size()) pads.emplace_back();
    pads[first + pieces[i]].shapes.push_back({special[i].layer, special[i].box});
  }
  return pads;
}

class GraphBuilder {
 public:
  GraphBuilder(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
               WiringCount old)
      : tech_(design.tech),
        wiring_(wiring),
        limits_(limits),
        fixed_(design.nets[net].fixed),
        old_(old) {
    graph_.pads = padsOf(design, net);
  }

  WireGraph build() {
    gatherParts();
    findContacts();
    splitWires();
    joinNodes();
    return std::move(graph_);
  }

 private:
  void addPart(const LayerBox& shape, Kind kind, size_t element, int32_t node) {
    if (tech_.layers[shape.layer].isCut) return;
    parts_.push_back({shape, kind, static_cast<int32_t>(element), node});
  }

  void gatherParts() {
    for (size_t i = 0; i < wiring_.wires.size(); ++i) {
      addPart({wiring_.wires[i].layer, boxOf(wiring_.wires[i])}, Kind::kWire, i, 0);
    }
    for (size_t i = 0; i < wiring_.vias.size(); ++i, nodes_ += 2) {
      const PlacedVia& via = wiring_.vias[i];
      for (const LayerBox& shape : tech_.vias[via.via].shapes) {
        addPart({shape.layer, moved(oriented(shape.box, via.orientation), via.at)}, Kind::kVia, i,
                shape.layer == tech_.vias[via.via].top ? nodes_ + 1 : nodes_);
      }
      const bool isFixed = i < fixed_.vias;
      graph_.edges.push_back({nodes_,
                              nodes_ + 1,
                              static_cast<int32_t>(i),
                              {},
                              true,
                              isFixed,
                              isFixed || !limits_.allows(via)});
    }
    for (WireGraph::Pad& pad : graph_.pads) {
      pad.node = nodes_++;
      for (const LayerBox& shape : pad.shapes) addPart(shape, Kind::kPad, 0, pad.node);
    }
    for (const LayerBox& patch : wiring_.patches) addPart(patch, Kind::kPatch, 0, nodes_++);
  }

  void findContacts() {
    TouchingPairs pairs;
    for (const auto& [i, j] :
         pairs.among(parts_, [](const Part& part) { return part.shape.box; })) {
      const Part& a = parts_[i];
      const Part& b = parts_[j];
      const bool isOneNode = a.kind != Kind::kWire && a.node == b.node;
      if (a.shape.layer == b.shape.layer && !isOneNode && isJoined(a.shape.box, b.shape.box)) {
        contacts_.push_back(contactOf(i, j));
      }
    }
    std::ranges::sort(contacts_, {}, [](const Contact& c) { return std::pair(c.rank, c.parts); });
  }

  [[nodiscard]] Box centreLineOf(const Part& part) const {
    if (part.kind == Kind::kVia) return boxOf(wiring_.vias[part.element].at);
    return boxOf(wiring_.wires[part.element].from, wiring_.wires[part.element].to);
  }

  [[nodiscard]] bool isOld(const Part& part) const {
    return static_cast<size_t>(part.element) < (part.kind == Kind::kVia ? old_.vias : old_.wires);
  }

  /// Where a wire meets a pad or a patch: at an end if one lies on it.
  [[nodiscard]] Point meetingPoint(const Wire& wire, const Box& box) const {
    if (contains(box, wire.from)) return wire.from;
    if (contains(box, wire.to)) return wire.to;
    const Point centre = overlap(boxOf(wire), box).centre();
    return {floorTo(centre.x, limits_.placementStep()), floorTo(centre.y, limits_.placementStep())};
  }

  /// The parts are in the order of their kinds.
  [[nodiscard]] Contact contactOf(int32_t i, int32_t j) const {
    const Part& a = parts_[i];
    const Part& b = parts_[j];
    Contact contact{b.kind == Kind::kPatch ? Rank::kByPatch : Rank::kOnPad, {i, j}};
    Point at;
    if (b.kind <= Kind::kVia) {
      const Box common = overlap(centreLineOf(a), centreLineOf(b));
      at = common.low();
      contact.rank = common.width() < 0 ? Rank::kGrazing : Rank::kCentred;
      if (common == boxOf(at) && isOld(a) && isOld(b)) contact.rank = Rank::kDrawn;
    } else if (a.kind == Kind::kWire) {
      at = meetingPoint(wiring_.wires[a.element], b.shape.box);
    } else if (a.kind == Kind::kVia && b.kind == Kind::kPad && isOld(a)) {
      contact.rank = Rank::kDrawn;
    }
    for (const int side : {0, 1}) {
      const Part& part = parts_[contact.parts[side]];
      if (part.kind != Kind::kWire) continue;
      const Point on = clamped(at, centreLineOf(part));
      contact.along[side] = isVertical(wiring_.wires[part.element]) ? on.y : on.x;
    }
    return contact;
  }

  void splitWires() {
    for (int32_t i = 0; i < std::ssize(wiring_.wires); ++i) {
      const Stretch free = limits_.freeStretch(wiring_.wires[i]);
      const Stretch whole = stretchOf(wiring_.wires[i]);
      stops_.insert(stops_.end(), {{i, whole.low}, {i, whole.high}});
      if (!free.empty()) stops_.insert(stops_.end(), {{i, free.low}, {i, free.high}});
    }
    for (const Contact& contact : contacts_) {
      for (const int side : {0, 1}) {
        const Part& part = parts_[contact.parts[side]];
        if (part.kind == Kind::kWire) stops_.emplace_back(part.element, contact.along[side]);
      }
    }
    sortUnique(stops_);
    const std::vector<int32_t> padAt = padsAtStops();
    for (int32_t k = 1; k < std::ssize(stops_); ++k) {
      const auto [wire, high] = stops_[k];
      if (stops_[k - 1].first != wire) continue;
      const Stretch stretch{stops_[k - 1].second, high};
      const Stretch free = limits_.freeStretch(wiring_.wires[wire]);
      const bool isFixed = static_cast<size_t>(wire) < fixed_.wires;
      const bool isFree = free.low <= stretch.low && stretch.high <= free.high;
      graph_.edges.push_back({nodes_ + k - 1, nodes_ + k, wire, stretch, false, isFixed,
                              isFixed || !isFree, padAt[k] >= 0 && padAt[k] == padAt[k - 1]});
    }
  }

  /// By stop: the node of a pad that touches the wire there, or -1.
  [[nodiscard]] std::vector<int32_t> padsAtStops() const {
    std::vector<int32_t> padAt(stops_.size(), -1);
    for (const Contact& contact : contacts_) {
      if (parts_[contact.parts[0]].kind == Kind::kWire &&
          parts_[contact.parts[1]].kind == Kind::kPad) {
        padAt[nodeOf(contact, 0) - nodes_] = nodeOf(contact, 1);
      }
    }
    return padAt;
  }

  [[nodiscard]] int32_t nodeOf(const Contact& contact, int side) const {
    const Part& part = parts_[contact.parts[side]];
    if (part.kind != Kind::kWire) return part.node;
    const auto stop =
        std::ranges::lower_bound(stops_, std::pair(part.element, contact.along[side]));
    return nodes_ + static_cast<int32_t>(stop - stops_.begin());
  }

  /// Makes one node of the two sides of each contact.
  void joinNodes() {
    DisjointPieces nodes;
    DisjointPieces pieces;
    nodes.reset(nodes_ + stops_.size());
    pieces.reset(nodes_ + stops_.size());
    for (const WireGraph::Edge& edge : graph_.edges) pieces.join(edge.from, edge.to);
    for (const Contact& contact : contacts_) {
      const int32_t a = nodeOf(contact, 0);
      const int32_t b = nodeOf(contact, 1);
      if (contact.rank != Rank::kDrawn && pieces.areJoined(a, b)) continue;
      nodes.join(a, b);
      pieces.join(a, b);
    }
    const std::span<const int32_t> nodeOf = nodes.numbered();
    const std::span<const int32_t> pieceOf = pieces.numbered();
    for (size_t i = 0; i < nodeOf.size(); ++i) {
      if (nodeOf[i] == std::ssize(graph_.pieceOf)) graph_.pieceOf.push_back(pieceOf[i]);
    }
    for (WireGraph::Edge& edge : graph_.edges) {
      edge.from = nodeOf[edge.from];
      edge.to = nodeOf[edge.to];
    }
    for (WireGraph::Pad& pad : graph_.pads) pad.node = nodeOf[pad.node];
  }

  const Technology& tech_;
  const Wiring& wiring_;
  const Limits& limits_;
  WiringCount fixed_;
  WiringCount old_;
  WireGraph graph_;
  int32_t nodes_ = 0;  ///< Other than the wires', which follow in the order of `stops_`.
  std::vector<Part> parts_;
  std::vector<Contact> contacts_;
  std::vector<std::pair<int32_t, Coord>> stops_;  ///< Places along wires.
};

}  // namespace

bool WireGraph::isWhole() const {
  return std::ranges::all_of(pads, [this](const Pad& pad) {
    return !pad.pin || pieceOf[pad.node] == pieceOf[pads.front().node];
  });
}

WireGraph graphOf(const Design& design, NetId net, const Wiring& wiring, const Limits& limits,
                  WiringCount old) {
  return GraphBuilder(design, net, wiring, limits, old).build();
}

}  // namespace mikami
