#include "router/access/pin_access.hpp"

#include <algorithm>
#include <utility>

#include "router/access/pin_classes.hpp"
#include "router/check/piece_finder.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// Few, since the nets at a block's pins follow each other, and each may take milliseconds.
constexpr int kNetsPerChunk = 8;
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
        shapes_(design, fixed),
        finders_(finderForEachThread(design, plan, vias, rules)),
        classes_(design, shapes_, plan, vias, rules, finders_) {}

  /// First finds out which points each net has, and then writes all, once, to their places.
  PinAccess build() {
    std::vector<std::vector<Entry>> ofNet(design_.nets.size());
    std::vector<Scratch> scratch(finders_.size());
    shareOut(std::ssize(ofNet), kNetsPerChunk, [&](int thread, int32_t net) {
      ofNet[net] = entriesOf(NetId{net}, finders_[thread], scratch[thread]);
    });
    const auto points = runStarts(std::ssize(ofNet), [&](int32_t net) {
      size_t count = 0;
      for (const Entry& entry : ofNet[net]) count += entry.points.size();
      return count;
    });
    const auto terminals = runStarts(std::ssize(ofNet), [&](int32_t net) {
      return static_cast<size_t>(std::ranges::count(ofNet[net], true, &Entry::endsTerminal));
    });
    PinAccess all;
    resizeLarge(all.points, points.back(), points.back() / kPointsPerSpare);
    const auto write = [&](int32_t net, Terminal* next) {
      AccessPoint* first = all.points.data() + points[net];
      AccessPoint* stop = first;
      for (const Entry& entry : std::exchange(ofNet[net], {})) {
        stop = entry.points.writeTo(stop);
        if (!entry.endsTerminal) continue;
        for (AccessPoint& point : std::span(first, stop)) point.net = NetId{net};
        *next = terminalOf({first, stop}, entry.goal);
        next++->firstAccess = static_cast<int32_t>(std::exchange(first, stop) - all.points.data());
      }
    };
    all.terminals =
        concatenate<std::vector<Terminal>>(terminals, write, terminals.back() / kPointsPerSpare);
    for (size_t net = 0; net < ofNet.size(); ++net) {
      all.terminalsOf.add({static_cast<int>(terminals[net]), static_cast<int>(terminals[net + 1])});
    }
    return all;
  }

 private:
  /// Some access points of a terminal.
  struct Entry {
    PointRun points;
    Point goal;  ///< A place on the rest of the net.
    bool endsTerminal = false;
  };

  struct alignas(128) Scratch {
    PieceFinder pieces;
    std::vector<Shape> shapes;
  };

  /// Enters fixed wiring at its shapes nearest to `goal`, and there only near it.
  PointRun pointsOf(std::vector<Shape>& wiring, Point goal, AccessFinder& finder) const {
    PointRun run;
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
        if (isWhole || contains(near, point.cell)) run.own.push_back(point);
      }
    }
    return run;
  }

  [[nodiscard]] Coord radius() const { return kTerminalRadiusInPitches * plan_.pitch(); }

  /// Pins and fixed wiring that conduct to each other.
  struct Piece {
    std::vector<PinRef> pins;
    std::vector<Shape> wiring;
  };

  /// The pieces that must be joined: pins, fixed wires, and for a tie-off the special wiring.
  [[nodiscard]] std::vector<Piece> piecesOf(NetId id, Scratch& scratch) const {
    const Net& net = design_.nets[id];
    const std::span<const Shape> wiring = shapes_.wiringOf(id);
    std::vector<Shape>& shapes = scratch.shapes;
    shapes.clear();
    for (const PinRef pin : net.pins) std::ranges::copy(shapes_.ofPin(pin), back_inserter(shapes));
    shapes.insert(shapes.end(), wiring.begin(), wiring.end());
    const std::span<const int32_t> numbers = scratch.pieces.find(design_.tech, shapes);
    std::vector<Piece> pieces;
    pieces.reserve(net.pins.size());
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
    needed.reserve(pieces.size());
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      if (!piece->pins.empty() || !supplies(*piece) || piece == supply)
        needed.push_back(std::move(*piece));
    }
    return needed;
  }

  std::vector<Entry> entriesOf(NetId id, AccessFinder& finder, Scratch& scratch) const {
    std::vector<Entry> entries;
    if (design_.nets[id].pins.empty()) return entries;
    std::vector<Piece> pieces = piecesOf(id, scratch);
    if (pieces.size() < 2) return entries;
    entries.reserve(pieces.size());
    for (size_t i = 0; i < pieces.size(); ++i) {
      const Piece& other = pieces[i == 0 ? 1 : 0];
      const Shape& aim =
          other.pins.empty() ? other.wiring.front() : shapes_.ofPin(other.pins.front()).front();
      const Point goal = aim.box.centre();
      const auto add = [&](PointRun points) {
        if (points.size() > 0) entries.push_back({std::move(points), goal});
      };
      for (const PinRef pin : pieces[i].pins) add(classes_.pointsOf(pin, finder));
      add(pointsOf(pieces[i].wiring, goal, finder));
      if (!entries.empty()) entries.back().endsTerminal = true;
    }
    return entries;
  }

  [[nodiscard]] Terminal terminalOf(std::span<const AccessPoint> points, Point goal) const {
    const auto distance = [goal](const AccessPoint& p) { return manhattan(p.cell, goal); };
    const Box near = grown(boxOf(std::ranges::min(points, {}, distance).cell), radius());
    Terminal terminal{0, static_cast<int32_t>(points.size()), emptyBox(), true, emptyBox()};
    for (const AccessPoint& point : points) {
      terminal.reach = hull(terminal.reach, boxOf(point.cell));
      if (contains(near, point.cell)) terminal.box = hull(terminal.box, boxOf(point.cell));
    }
    return terminal;
  }

  const Design& design_;
  const GridPlan& plan_;
  ShapeIndex shapes_;
  std::vector<AccessFinder> finders_;
  PinClasses classes_;
};

}  // namespace

PinAccess findPinAccess(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                        std::span<const ViaFigures> vias, std::span<const FigureRules> rules) {
  return AccessBuilder(design, fixed, plan, vias, rules).build();
}

}  // namespace mikami
