#include "io/report/run_report.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr size_t kNetsPerRange = 1024;

void addWiring(const Wiring& wiring, WiringTotals& totals) {
  for (const Wire& wire : wiring.wires)
    totals.lengthByLayer[wire.layer] += manhattan(wire.from, wire.to);
  totals.vias += std::ssize(wiring.vias);
}

}  // namespace

WiringTotals measureWiring(const Design& design, const Routing& added) {
  WiringTotals none;
  none.lengthByLayer.resize(design.tech.layers.size());
  WiringTotals totals = none;
  std::mutex adding;
  shareOutRanges(design.nets.size(), kNetsPerRange, [&](size_t first, size_t stop) {
    WiringTotals part = none;
    for (size_t i = first; i < stop; ++i) {
      addWiring(design.nets[static_cast<NetId>(i)].wiring, part);
      if (i < added.size()) addWiring(added[static_cast<NetId>(i)], part);
    }
    const std::scoped_lock lock(adding);
    std::ranges::transform(totals.lengthByLayer, part.lengthByLayer, totals.lengthByLayer.begin(),
                           std::plus{});
    totals.vias += part.vias;
  });
  totals.length = std::reduce(totals.lengthByLayer.begin(), totals.lengthByLayer.end());
  return totals;
}

std::string checksumOf(std::string_view text) {
  constexpr size_t kPartBytes = size_t{1} << 20U;  // About a millisecond of work.
  const auto part = [text](size_t i) { return text.substr(i * kPartBytes, kPartBytes); };
  std::vector<uLong> sums(text.size() / kPartBytes + 1);
  shareOut(std::ssize(sums), 1, [&](int, int32_t i) {
    sums[i] = crc32_z(0, reinterpret_cast<const Bytef*>(part(i).data()), part(i).size());
  });
  uLong sum = 0;
  for (size_t i = 0; i < sums.size(); ++i)
    sum = crc32_combine(sum, sums[i], static_cast<z_off_t>(part(i).size()));
  return fmt::format("{:08x}", sum);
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
