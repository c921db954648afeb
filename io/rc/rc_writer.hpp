#pragma once

#include <string>

#include "io/lef/electrical.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// The RC tree of each signal net, in the form that qflow's `rc2dly` reads; see docs/formats.md.
/// It covers the design's own wiring and `routing`, which may be empty.
std::string rcText(const Design& design, const Electrical& electrical, const Routing& routing);

}  // namespace mikami
