#pragma once

#include <filesystem>
#include <vector>

#include "router/model/design.hpp"

namespace mikami {

/// The nets that a file names, each once and in the design's order. Names are parted by white
/// space, and `#` starts a comment. Throws `InputError` for one that the design lacks.
std::vector<NetId> readNetList(const std::filesystem::path& path, const Design& design);

}  // namespace mikami
