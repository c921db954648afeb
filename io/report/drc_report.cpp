#include "io/report/drc_report.hpp"

#include <fmt/format.h>

#include "io/report/run_report.hpp"

namespace mikami {

std::string describeSources(const Design& design, const Violation& violation) {
  const std::string first = describeOwner(design, violation.first);
  const std::string second = describeOwner(design, violation.second);
  return first == second ? first : first + " " + second;
}

std::string describePlace(const Technology& tech, const Violation& violation) {
  const Box& box = violation.box;
  const std::string_view layer = violation.layer == LayerId::kNone
                                     ? std::string_view("-")
                                     : std::string_view(tech.layers[violation.layer].name);
  return fmt::format("({:.4f}, {:.4f}) - ({:.4f}, {:.4f}) on Layer {}", inMicrons(tech, box.xlo),
                     inMicrons(tech, box.ylo), inMicrons(tech, box.xhi), inMicrons(tech, box.yhi),
                     layer);
}

std::string drcReportText(const Design& design, std::span<const Violation> violations) {
  std::string text;
  for (const Violation& violation : violations) {
    text += fmt::format("violation type: {}\n\tsrcs: {}\n\tbbox = {}\n", nameOf(violation.kind),
                        describeSources(design, violation), describePlace(design.tech, violation));
  }
  return text;
}

}  // namespace mikami
