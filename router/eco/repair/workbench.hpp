#pragma once

#include <span>
#include <vector>

#include "router/eco/site/site_router.hpp"
#include "router/eco/state/findings.hpp"

namespace mikami {

/// A thread takes about a tenth of a millisecond of work on nets at a time.
inline constexpr int kMendedNetsPerChunk = 8;

/// By net, in rising order.
using Wirings = std::vector<std::pair<NetId, Wiring>>;

/// How bad a violation is.
size_t weightOf(const Violation& violation);

/// The parts of a session that a repair changes or works with.
struct Workbench {
  struct State {
    size_t mark = 0;
    Findings findings;
    size_t weight = 0;
  };

  /// Of all violations.
  [[nodiscard]] size_t weight() const;
  [[nodiscard]] State save() const { return {layout.mark(), findings, weight()}; }
  void restore(const State& state) const;
  /// Gives the nets these wirings, and checks where they differ.
  void setAndCheck(Wirings wirings) const;

  const Ground& ground;
  const RouteOptions& options;
  Layout& layout;
  Findings& findings;
  Cutout& cutout;  ///< For checks.
  SiteRouter& router;
};

}  // namespace mikami
