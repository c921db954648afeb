#pragma once

#include <cstdint>

#include "router/model/design.hpp"

namespace mikami {

/// What the ISPD 2018 and 2019 contests charge for beyond wire and vias. Wires count by the length
/// of their centre lines, and vias by their origins.
struct ContestTerms {
  /// Outside the net's guides on the wire's layer. A net without guides is not counted.
  int64_t outOfGuideWire = 0;
  int64_t outOfGuideVias = 0;  ///< In a guide on neither of their two layers.
  int64_t offTrackWire = 0;    ///< On no track of its layer and direction.
  int64_t offTrackVias = 0;    ///< On no preferred track of one of their two layers.
  int64_t wrongWayWire = 0;
  bool hasGuides = false;
};

/// Measures the wiring of `NETS` together with `added`, which may be empty, on all OpenMP threads.
ContestTerms measureContestTerms(const Design& design, const Routing& added);

}  // namespace mikami
