#include "router/access/pin_access.hpp"

#include <algorithm>
#include <utility>

#include "router/access/pin_classes.hpp"
#include "router/check/connectivity.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 64;
/// A terminal's box keeps to this distance from its anchor, so that a long pin or a fixed wire
/// does not make a large window.
constexpr int kTerminalRadiusInPitches = 12;
/// Fixed metal is entered only at this many of its shapes: those nearest to the rest of its net.
constexpr size_t kMostFixedShapes = 8;
/// Large nets will have their points copied for their strands, as a rule far fewer than one in this
/// many. Room for them saves moving all the others.
constexpr size_t kPointsPerSpare = 4;

class AccessBuilder {
 public:
  AccessBuilder(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                std::span<const ViaFigures> vias, std::span<const FigureRules> rules)
      : design_(design),
        plan_(plan),
        vias_(vias),
        rules_(rules),
        shapes_(design, fixed),
        classes_(design, shapes_, plan, vias, rules) {}

  PinAccess build() {
    IdVector<NetId, PinAccess> ofNet(design_.nets.size());
    std::vector<AccessFinder> finders = finderForEachThread(design_, plan_, vias_, rules_);
    shareOut(ofNet.count(), kNetsPerChunk, [&](int thread, int32_t net) {
      ofNet[NetId{net}] = accessOf(NetId{net}, finders[thread]);
    });
    return concatenated(ofNet);
  }

 private:
  /// Enters fixed wiring at its shapes nearest to `goal`, and there only near it.
  void appendPoints(std::vector<Shape>& wiring, Point goal, AccessFinder& finder,
                    std::vector<AccessPoint>& points) const {
    std::ranges::stable_sort(wiring, {}, [goal](const Shape& shape) {
      return manhattan(goal, clamped(goal, shape.box));
    });
    std::vector<Shape> scene = wiring;
    for (Shape& shape : scene) shape.kind = ShapeKind::kSpecial;
    std::erase_if(wiring, [&](const Shape& s) { return design_.tech.layers[s.layer].isCut; });
    for (Shape shape : std::span(wiring).first(std::min(wiring.size(), kMostFixedShapes))) {
      const Box near = grown(boxOf(clamped(goal, shape.box)), radius());
      const Box part = overlap(shape.box, near);
      // A stub must not start at a side that is only the edge of this part.
      const bool isWhole = part == shape.box;
      shape.box = part;
      for (const AccessPoint& point : finder.find({&shape, 1}, scene)) {
        if (isWhole || contains(near, point.cell)) points.push_back(point);
      }
    }
  }

  [[nodiscard]] Coord radius() const { return kTerminalRadiusInPitches * plan_.pitch(); }

  /// Pins and fixed wiring that conduct to each other.
  struct Piece {
    std::vector<PinRef> pins;
    std::vector<Shape> wiring;
  };

  /// The pieces that must be joined: pins, fixed wires, and for a tie-off the special wiring.
  [[nodiscard]] std::vector<Piece> piecesOf(NetId id) const {
    const Net& net = design_.nets[id];
    const std::span<const Shape> wiring = shapes_.wiringOf(id);
    std::vector<Shape> shapes;
    for (const PinRef pin : net.pins) std::ranges::copy(shapes_.ofPin(pin), back_inserter(shapes));
    shapes.insert(shapes.end(), wiring.begin(), wiring.end());
    const std::vector<int32_t> numbers = connectedPieces(design_.tech, shapes);
    std::vector<Piece> pieces;
    for (size_t i = 0; i < shapes.size(); ++i) {
      if (numbers[i] == std::ssize(pieces)) pieces.emplace_back();
      Piece& piece = pieces[numbers[i]];
      const PinRef pin{shapes[i].instance, shapes[i].item};
      if (shapes[i].kind != ShapeKind::kPin) {
        piece.wiring.push_back(shapes[i]);
      } else if (piece.pins.empty() || piece.pins.back() != pin) {
        piece.pins.push_back(pin);
      }
    }
    const auto supplies = [](const Piece& p) {
      return !p.wiring.empty() && p.wiring.front().kind == ShapeKind::kSpecial;
    };
    // Special wiring in many pieces is joined at one only: that with a pin, or else the largest.
    const auto worth = [&](const Piece& p) {
      return std::tuple(supplies(p), !p.pins.empty(), p.wiring.size());
    };
    const auto supply = std::ranges::max_element(pieces, {}, worth);
    std::vector<Piece> needed;
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      if (!piece->pins.empty() || !supplies(*piece) || piece == supply)
        needed.push_back(std::move(*piece));
    }
    return needed;
  }

  PinAccess accessOf(NetId id, AccessFinder& finder) const {
    PinAccess access;
    if (design_.nets[id].pins.empty()) return access;
    std::vector<Piece> pieces = piecesOf(id);
    if (pieces.size() < 2) return access;
    for (size_t i = 0; i < pieces.size(); ++i) {
      const Piece& other = pieces[i == 0 ? 1 : 0];
      const Shape& aim =
          other.pins.empty() ? other.wiring.front() : shapes_.ofPin(other.pins.front()).front();
      const Point goal = aim.box.centre();
      const auto first = static_cast<int32_t>(access.points.size());
      for (const PinRef pin : pieces[i].pins) classes_.appendPoints(pin, finder, access.points);
      appendPoints(pieces[i].wiring, goal, finder, access.points);
      const auto points = std::span(access.points).subspan(first);
      if (points.empty()) continue;
      const auto distance = [goal](const AccessPoint& p) { return manhattan(p.cell, goal); };
      const Box near = grown(boxOf(std::ranges::min(points, {}, distance).cell), radius());
      Terminal terminal{first, static_cast<int32_t>(points.size()), emptyBox()};
      for (AccessPoint& point : points) {
        point.net = id;
        if (contains(near, point.cell)) terminal.box = hull(terminal.box, boxOf(point.cell));
      }
      access.terminals.push_back(terminal);
    }
    return access;
  }

  static PinAccess concatenated(IdVector<NetId, PinAccess>& ofNet) {
    const auto points =
        runStarts(ofNet.count(), [&](int32_t n) { return ofNet[NetId{n}].points.size(); });
    const auto terminals =
        runStarts(ofNet.count(), [&](int32_t n) { return ofNet[NetId{n}].terminals.size(); });
    PinAccess all;
    const auto movePoints = [&](int32_t n, AccessPoint* first) {
      std::ranges::copy(std::exchange(ofNet[NetId{n}].points, {}), first);
    };
    all.points = concatenate<AccessPoint>(points, movePoints, points.back() / kPointsPerSpare);
    all.terminals = concatenate<Terminal>(terminals, [&](int32_t n, Terminal* next) {
      for (Terminal terminal : std::exchange(ofNet[NetId{n}].terminals, {})) {
        terminal.firstAccess += static_cast<int32_t>(points[n]);
        *next++ = terminal;
      }
    });
    for (int32_t n = 0; n < ofNet.count(); ++n) {
      all.terminalsOf.add({static_cast<int>(terminals[n]), static_cast<int>(terminals[n + 1])});
    }
    return all;
  }

  const Design& design_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  std::span<const FigureRules> rules_;
  ShapeIndex shapes_;
  PinClasses classes_;
};

}  // namespace

PinAccess findPinAccess(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                        std::span<const ViaFigures> vias, std::span<const FigureRules> rules) {
  return AccessBuilder(design, fixed, plan, vias, rules).build();
}

}  // namespace mikami
