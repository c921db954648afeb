#pragma once

#include <string>

#include "io/report/run_report.hpp"

namespace mikami {

/// `INSTANCE/PIN`, or `PIN/NAME` for an IO pin.
std::string pinName(const Design& design, InstanceId instance, int32_t pin);

/// As `describeOwner`, but a pin is named even if it is on a net.
std::string describeBlocker(const Design& design, const Shape& shape);

/// Why and where a result is not clean, and its antennas, in a few lines of each kind.
std::string diagnosisText(const Design& design, const RunReport& report);

}  // namespace mikami
