#pragma once

#include <span>
#include <string>

#include "router/check/checker.hpp"

namespace mikami {

/// The owners of the shapes at fault, each once: `net:a pin:u1/Y`.
std::string describeSources(const Design& design, const Violation& violation);

/// In microns: `(1.0000, 2.0000) - (1.0700, 2.0350)`.
std::string describeBox(const Technology& tech, const Box& box);

/// The box, and then `on Layer metal1`.
std::string describePlace(const Technology& tech, LayerId layer, const Box& box);

/// Three lines for each violation, in the form of OpenROAD's DRC report.
std::string drcReportText(const Design& design, std::span<const Violation> violations);

}  // namespace mikami
