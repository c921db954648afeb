#pragma once

#include <map>
#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/negotiate/nomination.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

/// Where the router's own wires are at fault. Of two nets, `turn` picks the one that gives way.
std::vector<Complaint> complaintsOf(std::span<const Violation> violations, const Routing& routing,
                                    int turn);

/// The ways into the pins that have no legal one.
class LastResorts {
 public:
  explicit LastResorts(const Problem& problem);

  /// The violations that another route might avoid: all but those between a fixed shape and these.
  [[nodiscard]] std::vector<Violation> avoidable(std::span<const Violation> violations) const;

 private:
  std::multimap<int32_t, LayerBox> figures_;  ///< By net.
};

}  // namespace mikami
