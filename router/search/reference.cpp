#include "router/search/reference.hpp"

#include "router/model/errors.hpp"
#include "router/search/classic_path.hpp"

namespace mikami {

Arrival ReferenceSearch::expectedOf(Window& window, SearchKind kind) {
  const auto classic = [&] {
    mikami_.run(window);
    if ((window.best != kNoArrival) == lee_.findsOpenPath(window)) return;
    throw VerifyError("the Mikami and the Lee router differ on whether there is an open path");
  };
  searchAs(SerialTeam{}, kind, window, classic, [&] { window.best = lee_.search(window); });
  return window.best;
}

}  // namespace mikami
