#pragma once

#include <optional>
#include <vector>

#include "router/eco/site/site.hpp"

namespace mikami {

/// A site as negotiation takes it. Each link is a strand of its net.
struct SiteProblem {
  Problem problem;
  RawVector<Shape> shapes;         ///< The flat cutout.
  IdVector<NetId, NetId> ownerOf;  ///< By net or link: the net of the cutout.
};

/// Fills the cutout with the site. The wires of `changedNets`, which must be in rising order, are
/// cheaper to cross than others. Nothing if the site has no track.
std::optional<SiteProblem> frameSite(const Ground& ground, const Site& site,
                                     std::span<const NetId> changedNets, Cutout& cutout);

}  // namespace mikami
