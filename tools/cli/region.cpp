#include "tools/cli/region.hpp"

#include <cmath>

#include "io/report/drc_report.hpp"
#include "router/model/errors.hpp"

namespace mikami {

Box regionOf(const Design& design, const RegionArgument& microns) {
  const auto coord = [&design](double value) {
    if (!std::isfinite(value)) throw InputError("--region: a corner is not a number");
    const double units = std::round(value * design.tech.unitsPerMicron);
    return static_cast<Coord>(std::clamp<double>(units, -kMaxCoord, kMaxCoord));
  };
  const Box region =
      boxOf({coord(microns[0]), coord(microns[1])}, {coord(microns[2]), coord(microns[3])});
  if (region.width() == 0 || !intersects(region, design.die)) {
    throw InputError("--region: it covers none of the die, which in microns is " +
                     describeBox(design.tech, design.die));
  }
  return region;
}

}  // namespace mikami
