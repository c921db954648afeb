#pragma once

#include <array>
#include <vector>

namespace mikami {

/// The most metal that a gate may be joined to while a layer is etched, per area of gate.
struct AntennaLimit {
  struct Knot {
    double diffusionArea = 0;  ///< In square microns.
    double ratio = 0;
  };
  double withoutDiffusion = 0;      ///< 0 if not given.
  std::vector<Knot> withDiffusion;  ///< A piecewise linear function; empty if not given.

  [[nodiscard]] bool isGiven() const { return withoutDiffusion > 0 || !withDiffusion.empty(); }
};

/// The antenna rules of one layer, for the first oxide.
struct AntennaRules {
  /// A ratio is of the metal's top or of its side walls, on this layer or on all up to it.
  enum Measure : unsigned char {
    kArea,
    kSideArea,
    kCumulativeArea,
    kCumulativeSideArea,
    kMeasures
  };

  std::array<AntennaLimit, kMeasures> limits;
  double thickness = 0;         ///< In microns.
  double gatePlusDiff = 0;      ///< Diffusion counts as this many times its area of gate.
  bool isAtOtherOxide = false;  ///< The statements read last were for another oxide.
};

}  // namespace mikami
