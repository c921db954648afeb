#pragma once

#include "router/model/technology.hpp"

namespace mikami::lef {

/// Sets the `mergedWidth` of each obstruction, since a wide one may be drawn in thin strips.
void measureObstructions(Macro& macro);

}  // namespace mikami::lef
