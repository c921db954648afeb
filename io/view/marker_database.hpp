#pragma once

#include <span>
#include <string>

#include "router/check/checker.hpp"

namespace mikami::view {

/// The violations as a KLayout report database (`.lyrdb`), with a category for each kind and a
/// category within it for each layer.
std::string markerDatabaseText(const Design& design, std::span<const Violation> violations);

}  // namespace mikami::view
