#include "io/view/still.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/view/design_scene.hpp"
#include "io/view/surface.hpp"

namespace mikami::view {
namespace {

// In pixels.
/// Of the frame: sharp across a page or a screen.
constexpr double kLongerSide = 1600;
/// Leaves room for the caption under a narrow frame.
constexpr float kLeastWidth = 1000;
constexpr float kMargin = 24;
constexpr float kLineHeight = 30;
/// A violation's ring stands this far off it, so that the smallest can be seen.
constexpr float kRingDistance = 7;
constexpr float kRingWidth = 2;

constexpr Colour kRingLining = 0xffffff;

/// A piece of the caption, or with a swatch one of the legend.
struct Label {
  std::string text;
  std::optional<Colour> swatch{};
  float left = 0;
  float top = 0;
};

PixelBox grown(const PixelBox& box, float byX, float byY) {
  return {box.left - byX, box.top - byY, box.right + byX, box.bottom + byY};
}

std::vector<Label> captionOf(const Scene& scene) {
  const auto inUnits = [&scene](Coord at) { return static_cast<double>(at) / scene.unit; };
  const Box& frame = scene.frame;
  return {{scene.title},
          {scene.verdict},
          {fmt::format("({:g}, {:g}) - ({:g}, {:g}){}", inUnits(frame.xlo), inUnits(frame.ylo),
                       inUnits(frame.xhi), inUnits(frame.yhi), scene.isGrid ? "" : " um")}};
}

std::vector<Label> legendOf(const Scene& scene, const Style& style) {
  std::vector<Label> legend;
  if (scene.changes) {
    legend = {{"added", kAddedColour},
              {"removed", kRemovedColour},
              {"kept", kMutedColour},
              {counted(scene.changes->size(), "net") + " changed"}};
  }
  for (int32_t index = 0; index < scene.layers.count() && !scene.changes; ++index) {
    const auto layer = static_cast<LayerId>(index);
    if (!scene.layers[layer].isCut && std::ranges::count(style.coats, layer, &Coat::layer) > 0) {
      legend.push_back({scene.layers[layer].name, style.layerColours[layer]});
    }
  }
  if (!scene.markers.empty()) legend.push_back({"violation", kMarkerColour});
  return legend;
}

class Still {
 public:
  explicit Still(const Scene& scene)
      : scene_(scene),
        style_(styleOf(scene)),
        scale_(kLongerSide / std::max(scene.frame.length(), Coord{1})),
        width_(std::max(kLeastWidth, std::round(pixels(scene.frame.dx())) + 2 * kMargin)),
        left_(std::round((width_ - pixels(scene.frame.dx())) / 2)),
        height_(std::round(pixels(scene.frame.dy())) + 2 * kMargin) {
    setLines(captionOf(scene));
    setLines(legendOf(scene, style_));
  }

  std::string draw(std::unique_ptr<Surface> (*makeSurface)(int, int)) {
    surface_ = makeSurface(static_cast<int>(width_), static_cast<int>(height_ + kMargin / 3));
    drawDie();
    for (const Coat& coat : style_.coats) drawCoat(coat);
    const float distance = scene_.markers.size() > kMostRings ? 0 : kRingDistance;
    drawRings(distance, kRingLining);
    drawRings(distance + kRingWidth, kMarkerColour);
    for (const Label& label : labels_) drawLabel(label);
    return surface_->finish();
  }

 private:
  [[nodiscard]] float pixels(Coord length) const { return static_cast<float>(length * scale_); }

  [[nodiscard]] PixelBox project(const Box& whole) const {
    const Box& frame = scene_.frame;
    const Box box = overlap(whole, frame);
    return {left_ + pixels(box.xlo - frame.xlo), kMargin + pixels(frame.yhi - box.yhi),
            left_ + pixels(box.xhi - frame.xlo), kMargin + pixels(frame.yhi - box.ylo)};
  }

  /// Sets the labels below all that is there, on as many lines as they need.
  void setLines(std::vector<Label> labels) {
    float left = kMargin;
    for (Label& label : labels) {
      const size_t letters = label.text.size() + (label.swatch ? 2 : 0);
      const float width = static_cast<float>(letters) * kLetterWidth;
      if (left > kMargin && left + width > width_ - kMargin) {
        left = kMargin;
        height_ += kLineHeight;
      }
      labels_.push_back({std::move(label.text), label.swatch, left, height_});
      left += width + 2 * kLetterWidth;
    }
    height_ += kLineHeight;
  }

  void drawDie() {
    if (touches(scene_.die, scene_.frame)) surface_->add(project(scene_.die));
    surface_->paint(kDieColour, 1);
    for (const Box& cutout : scene_.dieCutouts) {
      if (touches(cutout, scene_.frame)) surface_->add(project(cutout));
    }
    surface_->paint(kBackground, 1);
  }

  void drawCoat(const Coat& coat) {
    for (const Batch& batch : scene_.batches) {
      if (std::ranges::count(coat.features, batch.feature) == 0) continue;
      for (const LayerBox& part : batch.parts) {
        if (coat.layer != LayerId::kNone && coat.layer != part.layer) continue;
        if (batch.isStamp && pixels(part.box.width()) < kLeastPartPixels) continue;
        for (const Item& item : batch.items) addShape(shapeOf(item, part), coat);
      }
    }
    const bool isMuted = scene_.changes && coat.layer != LayerId::kNone;
    surface_->paint(isMuted ? kMutedColour : coat.colour, coat.opacity);
  }

  void addShape(const Box& shape, const Coat& coat) {
    if (!intersects(shape, scene_.frame)) return;
    const float least = std::min(pixels(coat.leastWidth), coat.leastPixels);
    const auto growth = [&](float side) {
      return (side > 3 * coat.gapPixels && side > least ? -coat.gapPixels
                                                        : std::max(least - side, 0.0F)) /
             2;
    };
    const PixelBox box = project(shape);
    surface_->add(grown(box, growth(box.right - box.left), growth(box.bottom - box.top)));
  }

  void drawRings(float distance, Colour colour) {
    for (const Marker& marker : scene_.markers) {
      if (!touches(marker.box, scene_.frame)) continue;
      const PixelBox in = grown(project(marker.box), distance, distance);
      const PixelBox out = grown(in, kRingWidth, kRingWidth);
      surface_->add({out.left, out.top, out.right, in.top});
      surface_->add({out.left, in.bottom, out.right, out.bottom});
      surface_->add({out.left, in.top, in.left, in.bottom});
      surface_->add({in.right, in.top, out.right, in.bottom});
    }
    surface_->paint(colour, 1);
  }

  void drawLabel(const Label& label) {
    float left = label.left;
    if (label.swatch) {
      surface_->add({left, label.top, left + kLetterHeight, label.top + kLetterHeight});
      surface_->paint(*label.swatch, 1);
      left += 2 * kLetterWidth;
    }
    surface_->write(left, label.top, label.text, kTextColour);
  }

  const Scene& scene_;
  Style style_;
  double scale_;  ///< Pixels for each unit of the scene.
  float width_;
  float left_;  ///< Of the frame.
  float height_;
  std::vector<Label> labels_;
  std::unique_ptr<Surface> surface_;
};

}  // namespace

std::string pngOf(const Scene& scene) { return Still(scene).draw(makePngSurface); }
std::string svgOf(const Scene& scene) { return Still(scene).draw(makeSvgSurface); }

}  // namespace mikami::view
