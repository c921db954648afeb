#include <png.h>
#include <stb/stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "io/view/surface.hpp"
#include "router/model/errors.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami::view {
namespace {

constexpr int kChannels = 3;
/// Some tens of microseconds of blending.
constexpr int kRowsPerChunk = 16;

/// stb_easy_font's letters are seven pixels high.
constexpr float kFontScale = kLetterHeight / 7;
/// More than any of its letters has.
constexpr size_t kMostQuadsPerLetter = 16;

struct FontVertex {
  float x;
  float y;
  float z;
  uint32_t colour;
};

/// How much of the pixel that starts at `pixel` the interval covers.
float share(float low, float high, int pixel) {
  const auto start = static_cast<float>(pixel);
  return std::min(high, start + 1) - std::max(low, start);
}

/// Weighs each pixel by the area that is covered, so that wires finer than it keep their density.
class PngSurface final : public Surface {
 public:
  PngSurface(int width, int height)
      : width_(width),
        height_(height),
        cover_(static_cast<size_t>(width) * height, 1),
        isRowCovered_(height, 1),
        pixels_(cover_.size() * kChannels) {
    paint(kBackground, 1);
  }

  void add(const PixelBox& box) override {
    const int left = std::max(0, static_cast<int>(box.left));
    const int right = std::min(width_, static_cast<int>(std::ceil(box.right)));
    const int bottom = std::min(height_, static_cast<int>(std::ceil(box.bottom)));
    for (int y = std::max(0, static_cast<int>(box.top)); y < bottom; ++y) {
      const float height = share(box.top, box.bottom, y);
      isRowCovered_[y] = 1;
      for (int x = left; x < right; ++x) {
        cover_[y * width_ + x] += height * share(box.left, box.right, x);
      }
    }
  }

  void paint(Colour colour, float opacity) override {
    const std::array<uint8_t, kChannels> ink{static_cast<uint8_t>(colour >> 16U),
                                             static_cast<uint8_t>(colour >> 8U),
                                             static_cast<uint8_t>(colour)};
    shareOut(height_, kRowsPerChunk, [&](int, int32_t y) {
      if (std::exchange(isRowCovered_[y], 0) == 0) return;
      for (int pixel = y * width_; pixel < (y + 1) * width_; ++pixel) {
        if (cover_[pixel] == 0) continue;
        const float weight = opacity * std::min(std::exchange(cover_[pixel], 0), 1.0F);
        for (int channel = 0; channel < kChannels; ++channel) {
          uint8_t& value = pixels_[pixel * kChannels + channel];
          // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
          value = static_cast<uint8_t>(value + weight * (ink[channel] - value) + 0.5F);
        }
      }
    });
  }

  void write(float left, float top, const std::string& text, Colour colour) override {
    std::string letters = text;
    std::ranges::replace_if(
        letters, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    std::vector<std::array<FontVertex, 4>> quads(letters.size() * kMostQuadsPerLetter);
    quads.resize(stb_easy_font_print(0, 0, letters.data(), nullptr, quads.data(),
                                     static_cast<int>(quads.size() * sizeof(quads[0]))));
    for (const auto& quad : quads) {
      add({left + kFontScale * quad[0].x, top + kFontScale * quad[0].y,
           left + kFontScale * quad[2].x, top + kFontScale * quad[2].y});
    }
    paint(colour, 1);
  }

  std::string finish() override {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) ==
        0) {
      throw MachineError(std::string("cannot encode the PNG: ") + image.message);
    }
    bytes.resize(size);
    return bytes;
  }

 private:
  int width_;
  int height_;
  std::vector<float> cover_;
  std::vector<uint8_t> isRowCovered_;
  std::vector<uint8_t> pixels_;
};

}  // namespace

std::unique_ptr<Surface> makePngSurface(int width, int height) {
  return std::make_unique<PngSurface>(width, height);
}

}  // namespace mikami::view
