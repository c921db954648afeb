#pragma once

#include <span>

#include "router/check/metal/plate.hpp"

namespace mikami {

/// Plates as one thread makes them, layer by layer.
using PlatesByLayer = IdVector<LayerId, Plates>;

/// Moves the threads' plates of one layer to the end of `all`, in their order.
void gatherInOrder(std::span<PlatesByLayer> ofThreads, LayerId layer, Plates& all);

/// The same by their places on the die, so that a plate's neighbours are in the cache with it.
void gatherByPlace(std::span<PlatesByLayer> ofThreads, LayerId layer, const Box& die, Plates& all);

}  // namespace mikami
