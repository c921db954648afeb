#pragma once

#include <string>

#include "io/def/def_source.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// The source text with the routing added to its nets, and the generated vias in use to `VIAS`.
std::string defWithRouting(const Design& design, const DefSource& source, const Routing& routing);

}  // namespace mikami
