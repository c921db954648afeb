#pragma once

#include <string>

#include "io/report/run_report.hpp"

namespace mikami {

/// The report for programs, under OpenROAD's key names where it has one.
std::string jsonReportText(const Design& design, const RunReport& report);

}  // namespace mikami
