#include "io/view/still.hpp"

#include <png.h>

#include "io/view/design_scene.hpp"
#include "io/view/picture_file.hpp"
#include "io/view/selection.hpp"
#include "io/view/surface.hpp"
#include "tests/io/view/scenes.hpp"

namespace mikami::view {
namespace {

using testing::HasSubstr;
using testing::Not;

class Png {
 public:
  explicit Png(const std::string& bytes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    image.format = PNG_FORMAT_RGB;
    width_ = static_cast<int>(image.width);
    bytes_.resize(PNG_IMAGE_SIZE(image));
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, bytes_.data(), 0, nullptr));
  }

  [[nodiscard]] Colour at(int x, int y) const {
    const int first = 3 * (y * width_ + x);
    return bytes_.at(first) << 16U | bytes_.at(first + 1) << 8U | bytes_.at(first + 2);
  }

 private:
  int width_;
  std::vector<uint8_t> bytes_;
};

/// In a still of the first 16 microns, a micron is 100 pixels, and the margin 24.
Scene wireAndVia(const Box& region = {0, 0, 16000, 16000}) {
  Design design =
      samples::designOf(samples::section("NETS", {"a + ROUTED m2 ( 1000 2000 ) ( 5000 * ) via23"}));
  design.die = {0, 0, 16000, 16000};
  Scene scene = sceneOf(design, {}, {});
  keepRegion(region, scene);
  return scene;
}

TEST(PngSurface, WeighsAPixelByItsCoverAndMergesOverlaps) {
  const auto surface = makePngSurface(3, 1);
  surface->add({0, 0, 3, 1});
  surface->paint(0, 1);
  surface->add({-5, -5, 1.25F, 9});
  surface->add({0, 0, 1, 1});
  surface->paint(0xc80000, 0.5F);
  const Png png(surface->finish());
  EXPECT_EQ(png.at(0, 0), 0x640000);
  EXPECT_EQ(png.at(1, 0), 0x190000);
  EXPECT_EQ(png.at(2, 0), 0);
}

TEST(Still, ShowsAWireWhereItLiesWithNorthUp) {
  const Png png(pngOf(wireAndVia()));
  EXPECT_NE(png.at(24 + 300, 24 + 1400), kDieColour);
  EXPECT_EQ(png.at(24 + 300, 24 + 200), kDieColour);
  EXPECT_EQ(png.at(24 + 600, 24 + 1400), kDieColour);
}

TEST(Still, CutsAWireAtTheRegion) {
  const Png png(pngOf(wireAndVia({2000, 1500, 3000, 2500})));
  EXPECT_NE(png.at(24, 24 + 800), kDieColour);
  EXPECT_EQ(png.at(23, 24 + 800), kBackground);
}

TEST(Still, LeavesOutViasFromAfar) {
  const std::string cutColour = cssColour(styleOf(wireAndVia()).layerColours[samples::kV2]);
  EXPECT_THAT(svgOf(wireAndVia()), HasSubstr(cutColour));
  EXPECT_THAT(svgOf(wireAndVia({0, 0, 1600000, 1600000})), Not(HasSubstr(cutColour)));
}

TEST(Still, KeepsAnyTitleAsText) {
  Scene scene = wireAndVia();
  scene.title = "</text><b>&\x01\xff\xc3\xa9";
  EXPECT_THAT(svgOf(scene), HasSubstr(">&lt;/text&gt;&lt;b&gt;&amp;?\xc3\xa9</text>"));
  EXPECT_NE(pngOf(scene), pngOf(wireAndVia()));
}

TEST(PictureFormat, GoesByTheExtensionInAnyCaseAndUnderGzip) {
  EXPECT_EQ(pictureFormatOf("a.b/c.HTML"), PictureFormat::kPage);
  EXPECT_EQ(pictureFormatOf("c.svg.gz"), PictureFormat::kSvg);
  EXPECT_EQ(pictureFormatOf("c.png"), PictureFormat::kPng);
  EXPECT_THAT(samples::refusalOf([] { pictureFormatOf("c.jpg"); }), HasSubstr(".html, .png or"));
}

}  // namespace
}  // namespace mikami::view
