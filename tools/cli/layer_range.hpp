#pragma once

#include <string_view>

#include "router/model/technology.hpp"

namespace mikami {

struct WireLayers {
  LayerId lowest = LayerId::kNone;
  LayerId highest = LayerId::kNone;
};

/// Reads `LOW:HIGH`, two routing layers by name or by their number from 1 up.
/// Throws `InputError`.
WireLayers parseLayerRange(const Technology& tech, std::string_view text);

}  // namespace mikami
