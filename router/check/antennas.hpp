#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/check/metal/polygon_merger.hpp"
#include "router/check/piece_finder.hpp"

namespace mikami {

/// Follows a net up through the layers as they are made, and compares the metal that hangs on each
/// gate with the layer's limits. Each thread needs its own.
class AntennaFinder {
 public:
  explicit AntennaFinder(const Design& design);

  /// False if no layer has a limit.
  [[nodiscard]] bool hasWork() const { return hasLimits_; }

  /// Appends the worst ratio of each gate on each layer where one is above its limit.
  void find(NetId net, std::span<const Shape> shapes, std::vector<Antenna>& found);

 private:
  using Measures = std::array<double, AntennaRules::kMeasures>;

  /// A pin with a gate or with diffusion.
  struct Terminal {
    PinRef pin;
    const MacroPin* areas = nullptr;
    int32_t piece = -1;
    std::array<Measures, 2> ratios{};  ///< Metal and cuts are summed apart.
  };
  /// What is joined when a layer has just been made. Areas are in square microns.
  struct Piece {
    double gateArea = 0;
    double diffusionArea = 0;
    double area = 0;
    double sideArea = 0;
  };

  [[nodiscard]] bool mayExceed(std::span<const Shape> shapes) const;
  void measurePieces(std::span<const Shape> shapes, LayerId layer);
  void measureMetal(LayerId layer);
  void judge(NetId net, LayerId layer, Terminal& gate, std::vector<Antenna>& found) const;

  const Design& design_;
  bool hasLimits_ = false;
  PieceFinder finder_;
  PolygonMerger merger_;
  std::vector<Terminal> terminals_;
  std::vector<Shape> made_;
  std::vector<Piece> pieces_;
  std::vector<Plate> metal_;  ///< On the layer just made, with its piece as `polygon`.
};

}  // namespace mikami
