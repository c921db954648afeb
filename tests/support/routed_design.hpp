#pragma once

#include "io/design_files.hpp"

namespace mikami {

/// A generated design of so many nets, routed on the CPU and read back.
LoadedDesign routedGeneratedDesign(int32_t nets);

/// A DEF in the generated technology, with its cells.
LoadedDesign parseInGeneratedTechnology(std::string def);

}  // namespace mikami
