#pragma once

#include <span>

#include "router/negotiate/state.hpp"

namespace mikami {

/// Copies the tiles' lists, in the host's memory, so that the entries of each lie side by side,
/// and points `heads` at the copies. They take the same part of `to` as of `from`.
void gatherTileLists(std::span<int32_t> heads, const TileEntry* from, TileEntry* to);

}  // namespace mikami
