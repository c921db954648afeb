#pragma once

#include <vector>

#include "router/eco/state/cutout.hpp"
#include "router/eco/wires/links.hpp"

namespace mikami {

/// What all work of a session refers to.
struct Ground {
  const Layout& layout;
  const Limits& limits;
  const Problem& frame;  ///< The grid, vias and rules of the whole die.
};

/// A box of the die, and the links that are routed together within it.
struct Site {
  Box box;
  std::vector<Link> links;
};

/// Puts links together where one site for them is no larger than two. Their boxes must include
/// their margins. The largest site comes first.
std::vector<Site> gatherSites(std::vector<Link> links);

}  // namespace mikami
