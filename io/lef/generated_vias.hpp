#pragma once

#include "io/lef/library.hpp"

namespace mikami {

/// Adds the smallest vias that the `VIARULE ... GENERATE` blocks allow, for each cut layer that
/// has no LEF via of one cut. Their corners lie on the manufacturing grid and on `defUnit`.
void addGeneratedVias(Library& library, Coord defUnit);

}  // namespace mikami
