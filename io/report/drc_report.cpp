#include "io/report/drc_report.hpp"

#include <fmt/format.h>

#include "io/report/run_report.hpp"

namespace mikami {

std::string describeSources(const Design& design, const Violation& violation) {
  const std::string first = describeOwner(design, violation.first);
  const std::string second = describeOwner(design, violation.second);
  return first == second ? first : first + " " + second;
}

std::string describeBox(const Technology& tech, const Box& box) {
  return fmt::format("({:.4f}, {:.4f}) - ({:.4f}, {:.4f})", inMicrons(tech, box.xlo),
                     inMicrons(tech, box.ylo), inMicrons(tech, box.xhi), inMicrons(tech, box.yhi));
}

std::string describePlace(const Technology& tech, LayerId layer, const Box& box) {
  return describeBox(tech, box) + " on Layer " +
         (layer == LayerId::kNone ? "-" : tech.layers[layer].name);
}

std::string drcReportText(const Design& design, std::span<const Violation> violations) {
  std::string text;
  for (const Violation& violation : violations) {
    text += fmt::format("violation type: {}\n\tsrcs: {}\n\tbbox = {}\n", nameOf(violation.kind),
                        describeSources(design, violation),
                        describePlace(design.tech, violation.layer, violation.box));
  }
  return text;
}

}  // namespace mikami
