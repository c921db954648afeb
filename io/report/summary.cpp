#include "io/report/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/report/drc_report.hpp"

namespace mikami {
namespace {

/// As many as fit on a screen beside the figures. The DRC report has them all.
constexpr size_t kViolationsShown = 10;

std::string row(std::string_view label, std::string_view value) {
  return fmt::format("{:<18} {}\n", label, value);
}

std::string firstViolations(const Design& design, const std::vector<Violation>& violations) {
  std::string text;
  const size_t shown = std::min(violations.size(), kViolationsShown);
  for (const Violation& violation : std::span(violations).first(shown)) {
    text += fmt::format("{}: {} at {}\n", nameOf(violation.kind),
                        describeSources(design, violation), describePlace(design.tech, violation));
  }
  if (shown < violations.size()) {
    text += fmt::format("... and {} more; --drc-report lists them\n", violations.size() - shown);
  }
  return text;
}

std::string effortRows(const RoutingEffort& effort) {
  std::string searches = fmt::format("{} in {} passes", effort.searches, effort.passes);
  if (effort.verifiedSearches > 0) {
    searches += fmt::format(", {} verified", effort.verifiedSearches);
  }
  return row("searches", searches) + row("back end", effort.backend);
}

std::string timeRows(const RunReport& report) {
  std::string text = row("time", fmt::format("{:.3f} s", report.seconds));
  for (const StageTime& stage : report.stages) {
    text += row("  " + stage.name, fmt::format("{:.3f} s", stage.seconds));
  }
  return text;
}

std::string verdictRows(const Verdict& verdict) {
  std::string text = row("violations", fmt::to_string(verdict.violations.size()));
  for (const auto& [kind, count] : countByKind(verdict.violations)) {
    text += row(fmt::format("  {}", kind), fmt::to_string(count));
  }
  if (!verdict.antennas.empty()) {
    text += row("antennas", fmt::format("{}; --report lists them", verdict.antennas.size()));
  }
  if (!verdict.unknownRules.empty()) {
    text += row("unknown rules", fmt::to_string(fmt::join(verdict.unknownRules, ", ")));
  }
  if (!verdict.uncheckedRules.empty()) {
    text += row("not checked", fmt::to_string(fmt::join(verdict.uncheckedRules, ", ")));
  }
  return text + row("verdict", verdict.isClean() ? "clean" : "NOT CLEAN");
}

}  // namespace

std::string summaryText(const Design& design, const RunReport& report) {
  const double microns = inMicrons(design.tech, report.wiring.length);
  std::string text = firstViolations(design, report.verdict.violations);
  text += row("design", design.name);
  text += row("nets", fmt::to_string(countRoutableNets(design)));
  text += row("wire length", fmt::format("{:.1f} um", microns));
  text += row("vias", fmt::to_string(report.wiring.vias));
  if (report.effort) text += effortRows(*report.effort);
  text += row("threads", fmt::to_string(report.threads));
  text += timeRows(report);
  text += row("checksum", report.checksum);
  return text + verdictRows(report.verdict);
}

}  // namespace mikami
