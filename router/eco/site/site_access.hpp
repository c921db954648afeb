#pragma once

#include <span>

#include "router/eco/site/site.hpp"

namespace mikami {

/// Gives each link of the site the terminals of its landings, as a net that follows those of the
/// cutout. `shapes` is the flat cutout, and `problem` must have its grid and its obstacles.
PinAccess findSiteAccess(const Ground& ground, const Site& site, Cutout& cutout,
                         std::span<const Shape> shapes, const Problem& problem);

}  // namespace mikami
