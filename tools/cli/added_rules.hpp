#pragma once

#include <string_view>

#include "router/model/design.hpp"

// What a flow asks for beyond its LEF and DEF.

namespace mikami {

/// Reads the value of `--block`, `LAYER:X1,Y1,X2,Y2` in microns. Throws `InputError`.
Obstruction parseBlockage(const Technology& tech, std::string_view text);

/// For a LEF that lacks its process's rule, which the bare pad between two stacked vias would
/// break.
void implyMinArea(Technology& tech);

}  // namespace mikami
