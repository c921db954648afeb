#pragma once

#include "io/def/def_outline.hpp"
#include "io/lef/library.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// Fills the design but for its technology, and the source but for its text. The DEF's vias and
/// rules go to the library. Returns the names of the nets.
NameTable readDef(const TextFile& file, const DefOutline& outline, Library& library, Design& design,
                  DefSource& source);

}  // namespace mikami
