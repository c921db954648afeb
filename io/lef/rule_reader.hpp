#pragma once

#include <span>
#include <string_view>

#include "router/model/technology.hpp"

namespace mikami {

/// Takes one statement of a `LAYER` block into `layer.rules`. `words` has no semicolon, and a
/// quoted string is one word without its quotes. The block's `TYPE`, `DIRECTION`, `PITCH`, `OFFSET`
/// and `WIDTH` are in `layer` already and do not come here, nor do the rows of a current table.
/// Throws `InputError` with the cause alone; the caller adds the file and line.
void readLayerRule(std::span<const std::string_view> words, int32_t unitsPerMicron, Layer& layer);

}  // namespace mikami
