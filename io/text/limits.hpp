#pragma once

#include <cstddef>
#include <cstdint>

// What the readers refuse, besides coordinates past `kMaxCoord`. See docs/limits.md.
namespace mikami {

/// Unpacked. A routed DEF of a million nets has about an eighth of this.
inline constexpr size_t kMaxFileBytes = size_t{8} << 30;

/// The finest unit that LEF allows is 20,000; this leaves room for a DEF with another factor.
inline constexpr int32_t kMaxUnitsPerMicron = 1'000'000;

/// A set of routing layers fits a 64-bit word. Real stacks have under 20.
inline constexpr int32_t kMaxRoutingLayers = 63;

/// Two for each routing layer, as some technologies have more than one between two metals.
inline constexpr int32_t kMaxCutLayers = 2 * (kMaxRoutingLayers + 1);

/// On one layer. A full reticle at a pitch of 20 nm has 3 million in both directions together.
inline constexpr int32_t kMaxTracksPerLayer = 1 << 23;

/// To connect. A clock net before its tree is built has one for each flip-flop of a block.
inline constexpr size_t kMaxPinsPerNet = 1'000'000;

/// Of one `ITERATE`, `DO` or `ROWCOL`: a thousand by a thousand.
inline constexpr int32_t kMaxArrayItems = 1'000'000;

/// Shapes and pins that all arrays, polygons and wildcards of a design stand for. It keeps a small
/// file from asking for more than a few gigabytes.
inline constexpr int64_t kMaxExpandedItems = 50'000'000;

/// Each use of a via with more shapes counts as an array. A power via has up to a few hundred.
inline constexpr int64_t kMaxOrdinaryViaShapes = 1000;

}  // namespace mikami
