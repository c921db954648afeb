#pragma once

#include <string>

#include "io/text/text_file.hpp"

namespace mikami {

/// The text of `def`, in which each net without wires has those of its namesake in `base`, byte
/// for byte. The vias that those need of the base's `VIAS` come along. Throws `InputError`.
std::string withBaseWires(const TextFile& def, const TextFile& base);

}  // namespace mikami
