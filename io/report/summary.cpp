#include "io/report/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/report/diagnosis_text.hpp"

namespace mikami {
namespace {

std::string lengthText(const Technology& tech, int64_t length) {
  return fmt::format("{:.1f} um", inMicrons(tech, length));
}

std::string wiringRows(const Technology& tech, const RunReport& report) {
  const ContestTerms& terms = report.terms;
  const auto wireAndVias = [&tech](int64_t length, int64_t vias) {
    return fmt::format("{}, {} vias", lengthText(tech, length), vias);
  };
  std::string text = summaryRow("wire length", lengthText(tech, report.wiring.length));
  text += summaryRow("vias", fmt::to_string(report.wiring.vias));
  if (terms.hasGuides) {
    text += summaryRow("out of guide", wireAndVias(terms.outOfGuideWire, terms.outOfGuideVias));
  }
  text += summaryRow("off track", wireAndVias(terms.offTrackWire, terms.offTrackVias));
  return text + summaryRow("wrong way", lengthText(tech, terms.wrongWayWire));
}

std::string effortRows(const RoutingEffort& effort) {
  std::string searches = fmt::format("{} in {} passes", effort.searches, effort.passes);
  if (effort.verifiedSearches > 0) {
    searches += fmt::format(", {} verified", effort.verifiedSearches);
  }
  return summaryRow("searches", searches) + summaryRow("back end", effort.backend);
}

std::string changeRows(const std::vector<NetChange>& changes) {
  std::map<ChangeReason, int64_t> counts;
  for (const NetChange& change : changes) ++counts[change.reason];
  std::string text = summaryRow("changed nets", fmt::to_string(changes.size()));
  for (const auto& [reason, count] : counts) {
    text += summaryRow(fmt::format("  {}", nameOf(reason)), fmt::to_string(count));
  }
  return text;
}

std::string timeRows(const RunReport& report) {
  std::string text = summaryRow("time", fmt::format("{:.3f} s", report.seconds));
  for (const StageTime& stage : report.stages) {
    text += summaryRow("  " + stage.name, fmt::format("{:.3f} s", stage.seconds));
  }
  return text;
}

std::string verdictRows(const Verdict& verdict) {
  std::string text = summaryRow("violations", fmt::to_string(verdict.violations.size()));
  for (const auto& [kind, count] : countByKind(verdict.violations)) {
    text += summaryRow(fmt::format("  {}", kind), fmt::to_string(count));
  }
  if (!verdict.antennas.empty()) {
    text += summaryRow("antennas", fmt::format("{}, counted apart", verdict.antennas.size()));
  }
  if (!verdict.unknownRules.empty()) {
    text += summaryRow("unknown rules", fmt::to_string(fmt::join(verdict.unknownRules, ", ")));
  }
  if (!verdict.uncheckedRules.empty()) {
    text += summaryRow("not checked", fmt::to_string(fmt::join(verdict.uncheckedRules, ", ")));
  }
  return text + summaryRow("verdict", verdict.isClean() ? "clean" : "NOT CLEAN");
}

}  // namespace

std::string summaryRow(std::string_view label, std::string_view value) {
  return fmt::format("{:<20} {}\n", label, value);
}

std::string runRows(const RunReport& report) {
  std::string text = report.effort ? effortRows(*report.effort) : "";
  text += summaryRow("threads", fmt::to_string(report.threads));
  text += timeRows(report);
  text += summaryRow("checksum", report.checksum);
  if (report.cutShortBy) text += summaryRow("cut short by", nameOf(*report.cutShortBy));
  return text;
}

std::string summaryText(const Design& design, const RunReport& report) {
  std::string text = diagnosisText(design, report);
  text += summaryRow("design", design.name);
  text += summaryRow("nets", fmt::to_string(countRoutableNets(design)));
  if (report.eco) text += changeRows(report.eco->changes);
  text += wiringRows(design.tech, report);
  text += runRows(report);
  return text + verdictRows(report.verdict);
}

}  // namespace mikami
