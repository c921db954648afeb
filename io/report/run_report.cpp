#include "io/report/run_report.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

namespace mikami {
namespace {

void addWiring(const Wiring& wiring, WiringTotals& totals) {
  for (const Wire& wire : wiring.wires) {
    const Coord length = manhattan(wire.from, wire.to);
    totals.lengthByLayer[wire.layer] += length;
    totals.length += length;
  }
  totals.vias += std::ssize(wiring.vias);
}

}  // namespace

WiringTotals measureWiring(const Design& design, const Routing& added) {
  WiringTotals totals;
  totals.lengthByLayer.resize(design.tech.layers.size());
  for (const Net& net : design.nets) addWiring(net.wiring, totals);
  for (const Wiring& wiring : added) addWiring(wiring, totals);
  return totals;
}

std::string checksumOf(std::string_view text) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::map<std::string_view, int64_t> countByKind(const std::vector<Violation>& violations) {
  std::map<std::string_view, int64_t> counts;
  for (const Violation& violation : violations) ++counts[nameOf(violation.kind)];
  return counts;
}

int64_t countRoutableNets(const Design& design) {
  return std::ranges::count_if(design.nets, [](const Net& net) { return net.pins.size() > 1; });
}

}  // namespace mikami
