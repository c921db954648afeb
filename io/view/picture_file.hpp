#pragma once

#include <filesystem>

#include "io/view/scene.hpp"

namespace mikami::view {

enum class PictureFormat : uint8_t { kPage, kPng, kSvg };

/// The extension in lower case, without a `.gz` after it.
std::string formatExtension(const std::filesystem::path& path);

/// By the extension. Throws `InputError` if it is none of the three.
PictureFormat pictureFormatOf(const std::filesystem::path& path);

void writePicture(const std::filesystem::path& path, const Scene& scene);

}  // namespace mikami::view
