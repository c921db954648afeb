#include "router/flow/complaints.hpp"

#include <algorithm>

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

LastResorts::LastResorts(const Problem& problem) {
  for (const AccessPoint& access : problem.access.points) {
    if (!access.breaksRule) continue;
    forEachAccessFigure(access, problem.grid.layers().data(), problem.vias.data(),
                        [&](const Figure& figure) {
                          figures_.insert({indexOf(access.net), {figure.layer, figure.box}});
                        });
  }
}

std::vector<Violation> LastResorts::avoidable(std::span<const Violation> violations) const {
  const auto isForced = [&](const Shape& own, const Shape& other, const Box& marker) {
    if (own.kind != ShapeKind::kRouted || other.kind == ShapeKind::kRouted) return false;
    const auto [first, stop] = figures_.equal_range(own.owner);
    return std::any_of(first, stop, [&](const auto& entry) {
      return entry.second.layer == own.layer && touches(entry.second.box, marker);
    });
  };
  std::vector<Violation> rest;
  std::ranges::copy_if(violations, std::back_inserter(rest), [&](const Violation& v) {
    return !isForced(v.first, v.second, v.box) && !isForced(v.second, v.first, v.box);
  });
  return rest;
}

}  // namespace mikami
