#pragma once

#include <span>

#include "io/lef/library.hpp"

namespace mikami {

/// Reads LEF files in order, into a unit in which they and a DEF of `defUnitsPerMicron` are exact.
void readLefs(std::span<const TextFile> files, int32_t defUnitsPerMicron, Library& library);

}  // namespace mikami
