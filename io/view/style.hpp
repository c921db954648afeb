#pragma once

#include <string>
#include <vector>

#include "io/view/scene.hpp"

// How a scene is coloured, for the page and the stills alike.

namespace mikami::view {

using Colour = uint32_t;  ///< 0xRRGGBB.

inline constexpr Colour kBackground = 0x14171c;
inline constexpr Colour kDieColour = 0x07090c;
inline constexpr Colour kTextColour = 0xe6e9ee;
inline constexpr Colour kMarkerColour = 0xff3355;
/// Blue against orange is the pair that the fewest readers confuse.
inline constexpr Colour kAddedColour = 0x56c8ff;
inline constexpr Colour kRemovedColour = 0xff9d1c;
/// Of the layers, while changes or a replay are shown over them.
inline constexpr Colour kMutedColour = 0x566070;

/// A part of a stamp is drawn once it is this wide. Anything finer only adds haze.
inline constexpr double kLeastPartPixels = 0.8;

/// With more violations in sight, rings would hide the layout, and each gets a dot.
inline constexpr size_t kMostRings = 100;

/// Shapes that are merged, and then laid over the picture in one colour.
struct Coat {
  LayerId layer = LayerId::kNone;  ///< `kNone` takes the shapes of all layers.
  std::vector<Feature> features;
  Colour colour = 0;
  float opacity = 1;
  /// Narrower shapes are widened to this, or to `leastPixels` if that is less.
  Coord leastWidth = 0;
  float leastPixels = 0;
  /// Keeps shapes that abut apart, where they are large enough.
  float gapPixels = 0;
};

struct Style {
  IdVector<LayerId, Colour> layerColours;
  std::vector<Coat> coats;  ///< From the bottom up. Each has something to draw.
};

Style styleOf(const Scene& scene);

/// `#rrggbb`.
std::string cssColour(Colour colour);

}  // namespace mikami::view
