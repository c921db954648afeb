#include "router/check/markers.hpp"

#include <algorithm>
#include <tuple>

namespace mikami {
namespace {

auto groupOf(const Violation& v) {
  return std::tuple(v.kind, v.layer, std::min(v.first.owner, v.second.owner),
                    std::max(v.first.owner, v.second.owner));
}

auto orderOf(const Shape& s) {
  return std::tuple(s.kind, s.owner, s.layer, sortKey(s.box), s.instance, s.item);
}

bool comesBefore(const Violation& a, const Violation& b) {
  if (groupOf(a) != groupOf(b)) return groupOf(a) < groupOf(b);
  const auto rest = [](const Violation& v) {
    return std::tuple(-int64_t{v.box.dx()} - v.box.dy(), sortKey(v.box), orderOf(v.first),
                      orderOf(v.second));
  };
  return rest(a) < rest(b);
}

}  // namespace

void keepOnePerPlace(std::vector<Violation>& violations) {
  std::ranges::sort(violations, comesBefore);
  auto groupBegin = violations.begin();
  auto kept = violations.begin();
  for (const Violation& violation : violations) {
    if (groupBegin != kept && groupOf(*groupBegin) != groupOf(violation)) groupBegin = kept;
    const auto isSamePlace = [&](const Violation& v) { return touches(v.box, violation.box); };
    if (std::none_of(groupBegin, kept, isSamePlace)) *kept++ = violation;
  }
  violations.erase(kept, violations.end());
}

}  // namespace mikami
