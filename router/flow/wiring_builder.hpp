#pragma once

#include "router/negotiate/problem.hpp"

namespace mikami {

/// Turns the trees into wires, vias and patches.
Routing wiringOf(const Problem& problem, const Forest& forest);

}  // namespace mikami
