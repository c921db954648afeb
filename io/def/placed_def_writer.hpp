#pragma once

#include <string>

#include "router/model/design.hpp"

namespace mikami {

/// A whole DEF for a design that has no source text: what a router needs of it, without signal
/// wires and non-default rules. Nets without a name are left out.
std::string placedDefText(const Design& design);

}  // namespace mikami
