#pragma once

#include "io/lef/library.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// Reads ISPD route guides into `Net::guides`. They are advice, so those for an unknown net or
/// layer are left out with one warning.
void readGuides(const TextFile& file, const NameTable& netNames, Library& library, Design& design);

}  // namespace mikami
