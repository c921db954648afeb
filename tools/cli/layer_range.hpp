#pragma once

#include <string_view>

#include "router/model/technology.hpp"

namespace mikami {

struct WireLayers {
  LayerId lowest = LayerId::kNone;
  LayerId highest = LayerId::kNone;
};

/// Reads `LOW:HIGH`, the names of two routing layers. Throws `InputError`.
WireLayers parseLayerRange(const Technology& tech, std::string_view text);

}  // namespace mikami
