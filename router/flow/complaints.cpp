#include "router/flow/complaints.hpp"

namespace mikami {

std::vector<Complaint> complaintsOf(std::span<const Violation> violations, const Routing& routing,
                                    int turn) {
  const auto isOurs = [&routing](const Shape& shape) {
    return shape.kind == ShapeKind::kRouted && !routing[NetId{shape.owner}].empty();
  };
  std::vector<Complaint> complaints;
  for (const Violation& violation : violations) {
    if (violation.kind == ViolationKind::kOpen) continue;
    const bool firstGoes = isOurs(violation.first) && (turn % 2 == 0 || !isOurs(violation.second));
    const Shape& shape = firstGoes ? violation.first : violation.second;
    if (!isOurs(shape)) continue;
    const Point at = clamped(violation.box.centre(), shape.box);
    complaints.push_back({NetId{shape.owner}, shape.layer, at, true});
  }
  return complaints;
}

}  // namespace mikami
