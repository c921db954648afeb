#include "router/check/connectivity.hpp"

#include <algorithm>
#include <utility>

#include "router/check/piece_finder.hpp"

namespace mikami {
namespace {

std::pair<InstanceId, int32_t> pinOf(const Shape& shape) { return {shape.instance, shape.item}; }

/// 1 if current passes between two shapes that touch when seen from above, and otherwise 0. It has
/// no branches, since a processor cannot foresee the answer.
int conducts(const Shape& a, int32_t levelOfA, const Shape& b, int32_t levelOfB) {
  const int haveArea = (levelOfA | levelOfB) >= 0 ? 1 : 0;
  const int isOneLayer = a.layer == b.layer ? 1 : 0;
  const int areStacked = std::abs(levelOfA - levelOfB) == 1 ? 1 : 0;
  const int isOneMetal = isOneLayer & ~levelOfA;
  const Box common = overlap(a.box, b.box);
  const Coord shared = isOneMetal != 0 ? common.length() : common.width();
  return haveArea & (isOneLayer | areStacked) & (shared > 0 ? 1 : 0);
}

Violation openAt(const Shape& pin) { return {ViolationKind::kOpen, pin.layer, pin.box, pin, pin}; }

/// Stands for a cell's pin that has no shape, and so can never be reached.
Shape missingPin(const Design& design, NetId net, const PinRef& pin) {
  return {boxOf(design.instances[pin.instance].at),
          LayerId{0},
          ShapeKind::kPin,
          indexOf(net),
          pin.instance,
          pin.pin};
}

}  // namespace

void PieceFinder::joinPins(std::span<const Shape> shapes) {
  const auto isOnePin = [&](int32_t a, int32_t b) { return pinOf(shapes[a]) == pinOf(shapes[b]); };
  pinShapes_.clear();
  for (int32_t i = 0; i < std::ssize(shapes); ++i) {
    if (shapes[i].kind != ShapeKind::kPin) continue;
    // The shapes of a pin mostly follow each other, which leaves little to sort.
    if (!pinShapes_.empty() && isOnePin(pinShapes_.back(), i)) {
      pieces_.join(pinShapes_.back(), i);
    } else {
      pinShapes_.push_back(i);
    }
  }
  std::ranges::sort(pinShapes_, {}, [&](int32_t i) { return std::pair(pinOf(shapes[i]), i); });
  for (size_t i = 1; i < pinShapes_.size(); ++i) {
    if (isOnePin(pinShapes_[i - 1], pinShapes_[i])) pieces_.join(pinShapes_[i - 1], pinShapes_[i]);
  }
}

void PieceFinder::findLevels(const Technology& tech, std::span<const Shape> shapes) {
  levelOfLayer_.clear();
  int32_t metals = 0;
  for (const Layer& layer : tech.layers)
    levelOfLayer_.push_back(layer.isCut ? 2 * metals + 1 : 2 * ++metals);
  levels_.resize(shapes.size());
  std::ranges::transform(shapes, levels_.begin(), [this](const Shape& shape) {
    return shape.box.width() > 0 ? levelOfLayer_[shape.layer] : -1;
  });
}

std::span<const int32_t> PieceFinder::find(const Technology& tech, std::span<const Shape> shapes) {
  pieces_.reset(shapes.size());
  joinPins(shapes);
  findLevels(tech, shapes);
  const std::span<const TouchingPairs::Pair> pairs = pairs_.among(shapes, &Shape::box);
  conducting_.resize(pairs.size());
  size_t count = 0;
  for (const auto& [a, b] : pairs) {
    conducting_[count] = {a, b};
    count += conducts(shapes[a], levels_[a], shapes[b], levels_[b]);
  }
  for (const auto& [a, b] : std::span(conducting_).first(count)) pieces_.join(a, b);
  return pieces_.numbered();
}

void PieceFinder::findOpens(const Design& design, NetId net, std::span<const Shape> shapes,
                            std::vector<Violation>& opens) {
  const std::span<const int32_t> pieceOf = find(design.tech, shapes);
  terminals_.clear();
  pinsInPiece_.assign(shapes.size(), 0);
  for (const PinRef& pin : design.nets[net].pins) {
    const std::pair key(pin.instance, pin.pin);
    const auto found =
        std::ranges::lower_bound(pinShapes_, key, {}, [&](int32_t i) { return pinOf(shapes[i]); });
    if (found != pinShapes_.end() && pinOf(shapes[*found]) == key) {
      if (pinsInPiece_[pieceOf[*found]]++ == 0) terminals_.push_back(*found);
    } else if (pin.instance != InstanceId::kNone) {
      opens.push_back(openAt(missingPin(design, net, pin)));
    }
  }
  const auto main =
      std::ranges::max_element(terminals_, {}, [&](int32_t i) { return pinsInPiece_[pieceOf[i]]; });
  for (const int32_t terminal : terminals_) {
    if (terminal != *main) opens.push_back(openAt(shapes[terminal]));
  }
}

std::vector<int32_t> connectedPieces(const Technology& tech,
                                     std::span<const Shape> shapesOfOneNet) {
  PieceFinder finder;
  const std::span<const int32_t> pieces = finder.find(tech, shapesOfOneNet);
  return {pieces.begin(), pieces.end()};
}

}  // namespace mikami
