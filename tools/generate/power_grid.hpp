#pragma once

#include <string>

#include "router/model/geometry.hpp"

namespace mikami::generate {

/// The `VIAS` section: the vias of the power grid.
std::string powerViasText();

/// The `SPECIALNETS` section: rails on M1 between the rows, under a mesh of straps on M4 and M5.
std::string powerNetsText(const Box& core);

}  // namespace mikami::generate
