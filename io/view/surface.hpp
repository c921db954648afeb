#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/view/style.hpp"

namespace mikami::view {

/// In pixels, from the top left corner.
struct PixelBox {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

/// No character is wider, on any surface.
inline constexpr float kLetterWidth = 12;
inline constexpr float kLetterHeight = 14;

/// What a still is drawn on. It starts in `kBackground`.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual void add(const PixelBox& box) = 0;
  /// Lays the union of the boxes added since the last call over the picture.
  virtual void paint(Colour colour, float opacity) = 0;
  virtual void write(float left, float top, const std::string& text, Colour colour) = 0;
  /// The bytes of the file.
  [[nodiscard]] virtual std::string finish() = 0;
};

std::unique_ptr<Surface> makePngSurface(int width, int height);
std::unique_ptr<Surface> makeSvgSurface(int width, int height);

}  // namespace mikami::view
