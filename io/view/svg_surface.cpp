#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

#include "io/view/surface.hpp"
#include "io/view/xml_text.hpp"

namespace mikami::view {
namespace {

/// Renderers are slow on long paths, and XML parsers refuse very long attributes.
constexpr int kBoxesPerPath = 256;
/// Boxes are written in whole hundredths of a pixel, which is short and bears much zooming.
constexpr float kStepsPerPixel = 100;
/// A monospaced font of this size has letters that fit `kLetterWidth` and `kLetterHeight`.
constexpr int kFontSize = 19;

class SvgSurface final : public Surface {
 public:
  SvgSurface(int width, int height)
      : text_(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                          R"(viewBox="0 0 {0} {1}" font-family="monospace" font-size="{2}">)"
                          "\n"
                          R"(<rect width="{0}" height="{1}" fill="{3}"/>)"
                          "\n",
                          width, height, kFontSize, cssColour(kBackground))) {}

  void add(const PixelBox& box) override {
    if (boxCount_ > 0 && boxCount_ % kBoxesPerPath == 0) paths_ += "\"/>\n<path d=\"";
    ++boxCount_;
    const auto steps = [](float pixels) { return std::lround(pixels * kStepsPerPixel); };
    const long width = steps(box.right) - steps(box.left);
    fmt::format_to(std::back_inserter(paths_), FMT_COMPILE("M{} {}h{}v{}h{}z"), steps(box.left),
                   steps(box.top), width, steps(box.bottom) - steps(box.top), -width);
  }

  void paint(Colour colour, float opacity) override {
    if (boxCount_ == 0) return;
    text_ += fmt::format("<g fill=\"{}\" opacity=\"{}\" transform=\"scale({})\">\n<path d=\"",
                         cssColour(colour), opacity, 1 / kStepsPerPixel);
    text_ += paths_;
    text_ += "\"/>\n</g>\n";
    paths_.clear();
    boxCount_ = 0;
  }

  void write(float left, float top, const std::string& text, Colour colour) override {
    text_ += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"{}\">{}</text>\n", left,
                         top + kLetterHeight, cssColour(colour), xmlText(text));
  }

  std::string finish() override { return std::move(text_) + "</svg>\n"; }

 private:
  std::string text_;
  std::string paths_;
  int64_t boxCount_ = 0;
};

}  // namespace

std::unique_ptr<Surface> makeSvgSurface(int width, int height) {
  return std::make_unique<SvgSurface>(width, height);
}

}  // namespace mikami::view
