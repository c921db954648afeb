#pragma once

#include <string_view>

#include "io/view/scene.hpp"

namespace mikami::view {

/// One HTML file with the viewer and the scene. All of the scene is packed and in Base64, so no
/// name from the input is ever part of the markup.
std::string pageOf(const Scene& scene);

/// The files of `io/view/page`, which the build joins into one document that is still open.
std::string_view viewerHtml();

}  // namespace mikami::view
