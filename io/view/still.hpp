#pragma once

#include "io/view/scene.hpp"

// The scene's frame, over a caption and a legend. Each returns the bytes of a file.

namespace mikami::view {

std::string pngOf(const Scene& scene);
std::string svgOf(const Scene& scene);

}  // namespace mikami::view
