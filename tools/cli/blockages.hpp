#pragma once

#include <string_view>

#include "router/model/design.hpp"

namespace mikami {

/// Reads the value of `--block`, `LAYER:X1,Y1,X2,Y2` in microns. Throws `InputError`.
Obstruction parseBlockage(const Technology& tech, std::string_view text);

}  // namespace mikami
