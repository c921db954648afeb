#pragma once

#include "io/view/scene.hpp"

// Each leaves out a part of a scene, with its violations and changes. The totals stay those of the
// whole design.

namespace mikami::view {

void keepLayers(LayerId lowest, LayerId highest, Scene& scene);

/// Of the other nets, pins and power wiring stay.
void keepNets(const std::vector<NetId>& nets, Scene& scene);

void keepRegion(const Box& region, Scene& scene);

}  // namespace mikami::view
