#pragma once

#include <string>

#include "tools/generate/netlist.hpp"

namespace mikami::generate {

/// The placed DEF: the netlist in a die with rows, tracks and a power grid.
std::string defText(const Netlist& netlist);

}  // namespace mikami::generate
