#pragma once

#include <filesystem>
#include <vector>

#include "io/text/name_table.hpp"
#include "router/model/design.hpp"

namespace mikami {

NameTable netNames(const Design& design);

/// The nets that a file names, each once and in the design's order. Names are parted by white
/// space, and `#` starts a comment. Throws `InputError` for one that the design lacks.
std::vector<NetId> readNetList(const std::filesystem::path& path, const Design& design);

}  // namespace mikami
