#pragma once

#include <string>

#include "io/report/run_report.hpp"

namespace mikami {

/// The report for people, which closes a run.
std::string summaryText(const Design& design, const RunReport& report);

}  // namespace mikami
