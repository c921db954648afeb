#pragma once

#include <string>

#include "io/report/run_report.hpp"

namespace mikami {

/// The report for people, which closes a run.
std::string summaryText(const Design& design, const RunReport& report);

/// One line of a summary.
std::string summaryRow(std::string_view label, std::string_view value);
/// Those on the router's work, the time and the checksum.
std::string runRows(const RunReport& report);

}  // namespace mikami
