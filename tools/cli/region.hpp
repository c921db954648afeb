#pragma once

#include <array>

#include "router/model/design.hpp"

namespace mikami {

/// The value of `--region`: two opposite corners, in microns.
using RegionArgument = std::array<double, 4>;

/// The region in the design's units. Throws `InputError` unless it covers some of the die.
Box regionOf(const Design& design, const RegionArgument& microns);

}  // namespace mikami
