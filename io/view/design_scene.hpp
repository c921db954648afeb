#pragma once

#include "io/view/scene.hpp"
#include "router/check/checker.hpp"

namespace mikami::view {

/// All of a design, with the router's wires, which may be none, and the checker's verdict on both.
Scene sceneOf(const Design& design, const Routing& added, const Verdict& verdict);

/// A net's wiring in `NETS`, and what the router added to it.
Wiring wholeWiring(const Design& design, const Routing& added, NetId net);

/// `3 violations`.
std::string counted(size_t count, std::string_view noun);

}  // namespace mikami::view
