#pragma once

#include "io/view/scene.hpp"

namespace mikami::view {

/// The scene and its style as the page reads them, with only a count for each batch's items.
std::string sceneJson(const Scene& scene);

}  // namespace mikami::view
