#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"

namespace mikami {

/// A pin that the router left open, or could enter only by breaking a rule.
struct BlockedPin {
  Shape pin;                                  ///< One of its shapes.
  ViolationKind kind = ViolationKind::kOpen;  ///< Of its first violation.
  /// Fixed shapes of other owners: those that its wires break a rule against or, for an open, those
  /// that cover it and then the nearest. Empty if the fault is the pin's own, such as its place.
  std::vector<Shape> blockers;
};

/// Traces a finished routing's violations to pins. `fixed` is `flatten(design)`.
std::vector<BlockedPin> findBlockedPins(const Design& design, std::span<const Shape> fixed,
                                        std::span<const Violation> violations);

}  // namespace mikami
