#include "router/check/metal/outline.hpp"
#include "router/check/rules/rules.hpp"

namespace mikami {
namespace {

/// Short edges that follow each other on an outline, between two long ones.
struct Run {
  Box firstEdge;
  int32_t edges = 0;
  int64_t length = 0;
  int32_t leftTurns = 0;  ///< From the long edge before to the one after, less the right turns.
  bool isInherited = true;
};

MIKAMI_HD constexpr bool breaks(const MinStepRule& rule, const Run& run) {
  if (run.edges <= rule.maxEdges || run.length <= rule.maxLengthSum) return false;
  switch (rule.place) {
    case MinStepRule::Place::kStep:
      return run.leftTurns == 0;
    case MinStepRule::Place::kOutsideCorner:
      return run.leftTurns > 0 && run.edges > 1;
    case MinStepRule::Place::kInsideCorner:
      return run.leftTurns < 0 && run.edges > 1;
    case MinStepRule::Place::kAny:
      break;
  }
  return true;
}

MIKAMI_HD constexpr int turnAt(Point before, Point at, Point after) {
  const Point in = at - before;
  const Point out = after - at;
  return int64_t{in.x} * out.y > int64_t{in.y} * out.x ? 1 : -1;
}

void checkRing(const MinStepRule& rule, const Polygon& polygon, const Ring& ring,
               Markers& markers) {
  const size_t count = ring.corners.size();
  const auto corner = [&](size_t i) { return ring.corners[i % count]; };
  const auto lengthAfter = [&](size_t i) { return manhattan(corner(i), corner(i + 1)); };
  size_t start = 0;
  while (start < count && lengthAfter(start) < rule.length) ++start;
  Run run;
  for (size_t i = start + 1; i <= start + count; ++i) {
    run.leftTurns += turnAt(corner(i - 1), corner(i), corner(i + 1));
    const bool isShort = lengthAfter(i) < rule.length;
    if (isShort) {
      if (run.edges++ == 0) run.firstEdge = boxOf(corner(i), corner(i + 1));
      run.length += lengthAfter(i);
      run.isInherited = run.isInherited && isFixedEdge(polygon, corner(i), corner(i + 1));
    }
    if (isShort && i < start + count) continue;
    if (!run.isInherited && breaks(rule, run)) {
      markers.add(ViolationKind::kMinStep, run.firstEdge, polygon);
    }
    run = {};
  }
}

}  // namespace

void checkMinStep(const Layer& layer, const Polygon& polygon, Markers& markers) {
  for (const MinStepRule& rule : layer.rules.metal.minSteps) {
    if (polygon.plates.size() == 1 && polygon.plates.front().box.width() >= rule.length) continue;
    for (const Ring& ring : ringsOf(polygon)) checkRing(rule, polygon, ring, markers);
  }
}

}  // namespace mikami
