#pragma once

#include "router/search/window.hpp"

namespace mikami {

/// The reference: Lee's serial wave expansion with costs, with no lower bounds and no lines.
/// Returns the cheapest arrival, and leaves the window as it is.
Arrival leeSearch(const Window& window);

}  // namespace mikami
