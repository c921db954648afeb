#include "router/access/pin_access.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "router/access/access_finder.hpp"
#include "router/check/connectivity.hpp"

namespace mikami {
namespace {

/// A terminal's box keeps to this distance from its anchor, so that a long pin or a fixed wire
/// does not make a large window.
constexpr int kTerminalRadiusInPitches = 12;
/// Fixed metal is entered only at this many of its shapes: those nearest to the rest of its net.
constexpr size_t kMostFixedShapes = 8;

/// Finds the shapes of instances, IO pins and fixed wiring in the flat layout.
class ShapeIndex {
 public:
  ShapeIndex(const Design& design, std::span<const Shape> fixed)
      : ofInstance_(design.instances.size()),
        ofIoPin_(design.ioPins.size()),
        wiringOf_(design.nets.size()) {
    for (const Shape& shape : fixed) {
      std::span<const Shape>* run = nullptr;
      if (shape.instance != InstanceId::kNone) {
        run = &ofInstance_[shape.instance];
      } else if (shape.kind == ShapeKind::kPin) {
        run = &ofIoPin_[shape.item];
      } else if (shape.kind != ShapeKind::kBlockage) {
        run = &wiringOf_[NetId{shape.owner}];
      }
      if (run != nullptr) *run = {run->empty() ? &shape : run->data(), run->size() + 1};
    }
  }

  [[nodiscard]] std::span<const Shape> ofPin(PinRef pin) const {
    if (pin.instance == InstanceId::kNone) return ofIoPin_[pin.pin];
    const auto isOwn = [pin](const Shape& s) {
      return s.kind == ShapeKind::kPin && s.item == pin.pin;
    };
    const std::span<const Shape> all = ofInstance_[pin.instance];
    const auto first = std::ranges::find_if(all, isOwn);
    return {first, std::find_if_not(first, all.end(), isOwn)};
  }
  [[nodiscard]] std::span<const Shape> ofInstance(InstanceId id) const { return ofInstance_[id]; }
  [[nodiscard]] std::span<const Shape> wiringOf(NetId net) const { return wiringOf_[net]; }

 private:
  IdVector<InstanceId, std::span<const Shape>> ofInstance_;
  std::vector<std::span<const Shape>> ofIoPin_;
  IdVector<NetId, std::span<const Shape>> wiringOf_;
};

/// All that the access points of an instance depend on: its macro, its orientation, and where the
/// cells lie on the layers next to its pins.
std::vector<Coord> classKey(const Design& design, const GridPlan& plan, const Instance& instance) {
  const Macro& macro = design.tech.macros[instance.macro];
  const Box outline = placed(boxOf({}, macro.size), macro, instance.orientation, instance.at);
  LayerId highest{0};
  for (const MacroPin& pin : macro.pins) {
    if (pin.isSupply) continue;
    for (const LayerBox& shape : pin.shapes) highest = std::max(highest, shape.layer);
  }
  const Coord step = placementStep(design);
  const Box die = overlap(design.die, grown(outline, 2 * plan.pitch()));
  std::vector<Coord> key{indexOf(instance.macro), static_cast<Coord>(instance.orientation),
                         instance.at.x % step,    instance.at.y % step,
                         die.xlo - instance.at.x, die.ylo - instance.at.y,
                         die.xhi - instance.at.x, die.yhi - instance.at.y};
  for (const GridLayer& layer : plan.layers()) {
    const Box near = grown(outline, 3 * std::max(layer.pitch, plan.pitch()));
    for (const bool inX : {true, false}) {
      const Axis& axis = inX ? layer.x : layer.y;
      const IndexRange range = inX ? axis.within(near.xlo, near.xhi) : axis.within(near.ylo, near.yhi);
      key.push_back(range.size());
      for (int i = range.first; i < range.stop; ++i) {
        key.push_back(axis.at[i] - (inX ? instance.at.x : instance.at.y));
      }
    }
    if (layer.layer > highest) break;
  }
  return key;
}

class AccessBuilder {
 public:
  AccessBuilder(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                std::span<const ViaFigures> vias)
      : design_(design), plan_(plan), vias_(vias), shapes_(design, fixed) {}

  PinAccess build() {
    classifyInstances();
    solveClasses();
    IdVector<NetId, PinAccess> ofNet(design_.nets.size());
#pragma omp parallel
    {
      AccessFinder finder(design_, plan_, vias_);
#pragma omp for schedule(dynamic, 64)
      for (int32_t net = 0; net < design_.nets.count(); ++net) {
        ofNet[NetId{net}] = accessOf(NetId{net}, finder);
      }
    }
    return concatenated(ofNet);
  }

 private:
  /// A pin of the first instance of a class, whose access points the others take over.
  struct ClassPin {
    PinRef pin;
    std::vector<AccessPoint> points;
  };

  void classifyInstances() {
    std::unordered_map<std::vector<Coord>, int32_t, boost::hash<std::vector<Coord>>> classes;
    firstClassPin_.assign(design_.instances.size(), -1);
    for (const Net& net : design_.nets) {
      for (const auto [id, pin] : net.pins) {
        if (id == InstanceId::kNone) continue;
        if (firstClassPin_[id] < 0) {
          const Instance& instance = design_.instances[id];
          const auto [found, isNew] = classes.try_emplace(classKey(design_, plan_, instance),
                                                          static_cast<int32_t>(classPins_.size()));
          if (isNew) classPins_.resize(found->second + design_.tech.macros[instance.macro].pins.size());
          firstClassPin_[id] = found->second;
        }
        PinRef& model = classPins_[firstClassPin_[id] + pin].pin;
        // The class does not tell where the cells lie for a supply pin on a higher layer.
        if (model.instance == InstanceId::kNone && !isSupply({id, pin})) model = {id, pin};
      }
    }
  }

  [[nodiscard]] bool isSupply(PinRef pin) const {
    return design_.tech.macros[design_.instances[pin.instance].macro].pins[pin.pin].isSupply;
  }

  void solveClasses() {
#pragma omp parallel
    {
      AccessFinder finder(design_, plan_, vias_);
#pragma omp for schedule(dynamic, 4)
      for (ClassPin& model : classPins_) {
        if (model.pin.instance != InstanceId::kNone) model.points = solve(model.pin, finder);
      }
    }
  }

  /// The pin's neighbours count as other nets, since they are in other instances of the class.
  std::vector<AccessPoint> solve(PinRef pin, AccessFinder& finder) const {
    const std::span<const Shape> own = shapes_.ofPin(pin);
    if (own.empty()) return {};
    if (pin.instance == InstanceId::kNone) return finder.find(own, own);
    const std::span<const Shape> all = shapes_.ofInstance(pin.instance);
    std::vector<Shape> scene(all.begin(), all.end());
    for (Shape& shape : scene) {
      if (shape.kind == ShapeKind::kPin && shape.item != pin.pin) {
        shape.owner = own.front().owner + 1 + shape.item;
      } else if (shape.kind == ShapeKind::kObstruction) {
        shape.owner = INT32_MAX;
      }
    }
    return finder.find(own, scene);
  }

  void appendPoints(PinRef pin, AccessFinder& finder, std::vector<AccessPoint>& points) const {
    const bool hasClass = pin.instance != InstanceId::kNone && !isSupply(pin);
    const ClassPin alone = hasClass ? ClassPin{} : ClassPin{pin, solve(pin, finder)};
    const ClassPin& model = hasClass ? classPins_[firstClassPin_[pin.instance] + pin.pin] : alone;
    const Point offset =
        hasClass ? design_.instances[pin.instance].at - design_.instances[model.pin.instance].at
                 : Point{};
    for (AccessPoint point : model.points) {
      point.contact = point.contact + offset;
      point.cell = point.cell + offset;
      point.instance = pin.instance;
      points.push_back(point);
    }
  }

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

  /// The pieces that must be joined: those with a pin, and for a tie-off the special wiring.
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
    const auto unpinned = std::ranges::find_if(pieces, [](const Piece& p) { return p.pins.empty(); });
    const auto supplies = [](const Piece& p) {
      return !p.wiring.empty() && p.wiring.front().kind == ShapeKind::kSpecial;
    };
    std::vector<Piece> needed(std::make_move_iterator(pieces.begin()), std::make_move_iterator(unpinned));
    if (std::ranges::none_of(needed, supplies)) {
      const auto largest = std::ranges::max_element(unpinned, pieces.end(), {}, [&](const Piece& p) {
        return supplies(p) ? p.wiring.size() : 0;
      });
      if (largest != pieces.end() && supplies(*largest)) needed.push_back(std::move(*largest));
    }
    return needed;
  }

  PinAccess accessOf(NetId id, AccessFinder& finder) const {
    PinAccess access;
    if (design_.nets[id].pins.empty()) return access;
    std::vector<Piece> pieces = piecesOf(id);
    if (pieces.size() < 2) return access;
    for (size_t i = 0; i < pieces.size(); ++i) {
      // Of two pieces, at least one has a pin.
      const Piece& other = pieces[i == 0 && !pieces[1].pins.empty() ? 1 : 0];
      const Point goal = shapes_.ofPin(other.pins.front()).front().box.centre();
      const auto first = static_cast<int32_t>(access.points.size());
      for (const PinRef pin : pieces[i].pins) appendPoints(pin, finder, access.points);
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

  static PinAccess concatenated(const IdVector<NetId, PinAccess>& ofNet) {
    PinAccess all;
    size_t points = 0;
    for (const PinAccess& net : ofNet) points += net.points.size();
    all.points.reserve(points);
    for (const PinAccess& net : ofNet) {
      const auto first = static_cast<int>(all.terminals.size());
      for (Terminal terminal : net.terminals) {
        terminal.firstAccess += static_cast<int32_t>(all.points.size());
        all.terminals.push_back(terminal);
      }
      all.terminalsOf.add({first, static_cast<int>(all.terminals.size())});
      all.points.insert(all.points.end(), net.points.begin(), net.points.end());
    }
    return all;
  }

  const Design& design_;
  const GridPlan& plan_;
  std::span<const ViaFigures> vias_;
  ShapeIndex shapes_;
  IdVector<InstanceId, int32_t> firstClassPin_;
  std::vector<ClassPin> classPins_;
};

}  // namespace

PinAccess findPinAccess(const Design& design, std::span<const Shape> fixed, const GridPlan& plan,
                        std::span<const ViaFigures> vias) {
  return AccessBuilder(design, fixed, plan, vias).build();
}

}  // namespace mikami
