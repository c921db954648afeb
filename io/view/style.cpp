#include "io/view/style.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace mikami::view {
namespace {

/// Okabe and Ito's colours, then four of Paul Tol's light ones; both sets were made for
/// colour-blind readers. Neighbouring layers also differ in lightness.
constexpr std::array<Colour, 11> kMetalColours{0x0072b2, 0xe69f00, 0x56b4e9, 0xcc79a7,
                                               0x009e73, 0xf0e442, 0xd55e00, 0x99ddff,
                                               0xffaabb, 0xbbcc33, 0xdddddd};
constexpr Colour kCellColour = 0x8391a7;

// Wires are the subject, so what is fixed is fainter, and lies under all of them.
constexpr float kWireOpacity = 0.75F;
constexpr float kPinOpacity = 0.5F;
constexpr float kFixedOpacity = 0.18F;
constexpr float kCellOpacity = 0.13F;
/// For the obstructions above the second metal, of which a block has a whole stack.
constexpr float kFaintOpacity = 0.08F;

/// The least width of a change, which is to be seen among all the wires that stayed.
constexpr float kChangePixels = 1.5F;

/// Wires from afar are widened until, laid side by side, they would cover this share of the die.
/// A few then stay visible, and many do not run together.
constexpr double kBoldShare = 0.6;

constexpr Colour paler(Colour colour) { return ((colour >> 1U) & 0x7f7f7fU) + 0x808080U; }

/// A cut has a pale shade of the metal above it.
IdVector<LayerId, Colour> colourLayers(const Scene& scene) {
  IdVector<LayerId, Colour> colours;
  // The first colour is dark, for a chip's lowest metal, which is mostly pins and rails.
  size_t metals = scene.isGrid ? 1 : 0;
  for (const SceneLayer& layer : scene.layers) {
    const Colour metal = kMetalColours[metals % kMetalColours.size()];
    colours.add(layer.isCut ? paler(metal) : metal);
    metals += layer.isCut ? 0 : 1;
  }
  return colours;
}

Coord boldWidth(const Scene& scene) {
  double length = 1;
  for (const Batch& batch : scene.batches) {
    if (batch.feature != Feature::kWire) continue;
    for (const Item& item : batch.items) length += overlap(item.box, scene.frame).length();
  }
  const double width = kBoldShare * static_cast<double>(scene.frame.area()) / length;
  return static_cast<Coord>(std::clamp<double>(width, 0, kMaxCoord));
}

void dropEmptyCoats(const Scene& scene, std::vector<Coat>& coats) {
  std::set<std::pair<LayerId, Feature>> present;
  for (const Batch& batch : scene.batches) {
    present.emplace(LayerId::kNone, batch.feature);
    for (const LayerBox& part : batch.parts) present.emplace(part.layer, batch.feature);
  }
  for (Coat& coat : coats) {
    std::erase_if(coat.features, [&](Feature f) { return !present.contains({coat.layer, f}); });
  }
  std::erase_if(coats, [](const Coat& coat) { return coat.features.empty(); });
}

}  // namespace

Style styleOf(const Scene& scene) {
  using enum Feature;
  Style style{colourLayers(scene), {}};
  std::vector<Coat>& coats = style.coats;
  const Coord bold = boldWidth(scene);
  const auto forEachLayer = [&](const auto& visit) {
    for (int32_t index = 0; index < scene.layers.count(); ++index) {
      const auto layer = static_cast<LayerId>(index);
      visit(layer, style.layerColours[layer], scene.layers[layer].isCut);
    }
  };
  coats.push_back({LayerId::kNone, {kCell}, kCellColour, kCellOpacity, 0, 0, 1});
  int metals = 0;
  forEachLayer([&](LayerId layer, Colour colour, bool isCut) {
    metals += isCut ? 0 : 1;
    coats.push_back({layer, {kDearCell}, colour, kFaintOpacity});
    coats.push_back({layer, {kObstruction}, colour, metals > 2 ? kFaintOpacity : kFixedOpacity});
    coats.push_back({layer, {kPower}, colour, kFixedOpacity});
  });
  forEachLayer([&](LayerId layer, Colour colour, bool isCut) {
    coats.push_back({layer, {kPin}, colour, kPinOpacity, kMaxCoord, 1});
    if (!isCut) coats.push_back({layer, {kWire, kVia}, colour, kWireOpacity, bold, 1});
  });
  // Cuts come last, or the pad above would cover each.
  forEachLayer([&](LayerId layer, Colour colour, bool isCut) {
    if (isCut) coats.push_back({layer, {kWire, kVia}, colour, kWireOpacity});
  });
  coats.push_back(
      {LayerId::kNone, {kRemoved}, kRemovedColour, kWireOpacity, kMaxCoord, kChangePixels});
  coats.push_back({LayerId::kNone, {kAdded}, kAddedColour, kWireOpacity, kMaxCoord, kChangePixels});
  dropEmptyCoats(scene, coats);
  return style;
}

std::string cssColour(Colour colour) { return fmt::format("#{:06x}", colour); }

}  // namespace mikami::view
