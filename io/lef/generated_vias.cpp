#include "io/lef/generated_vias.hpp"

#include <fmt/format.h>

#include <numeric>
#include <tuple>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

bool hasSingleCutVia(const Technology& tech, LayerId cutLayer) {
  return std::ranges::any_of(tech.vias, [&](const Via& via) {
    return via.origin == ViaOrigin::kLef && via.bottom != via.top &&
           std::ranges::count(via.shapes, cutLayer, &LayerBox::layer) == 1;
  });
}

/// The best recipe is for wires of the default width, is a default, and needs the least metal.
const ViaRecipe* bestRecipe(const Library& library, LayerId cutLayer) {
  const auto rank = [&](const ViaRecipe& recipe) {
    bool needsWideWires = false;
    int64_t enclosure = 0;
    for (const ViaRecipe::Metal& metal : {recipe.bottom, recipe.top}) {
      needsWideWires |= metal.minWireWidth > library.tech.layers[metal.layer].width;
      enclosure += metal.longEnclosure + metal.shortEnclosure;
    }
    return std::tuple(needsWideWires, !recipe.isDefault, enclosure);
  };
  const ViaRecipe* best = nullptr;
  for (const ViaRecipe& recipe : library.viaRecipes) {
    if (recipe.cut.layer == cutLayer && (best == nullptr || rank(recipe) < rank(*best))) {
      best = &recipe;
    }
  }
  return best;
}

/// Draws the vias of one recipe on a grid.
class ViaDrawer {
 public:
  ViaDrawer(const Technology& tech, const ViaRecipe& recipe, int64_t grid)
      : tech_(tech), recipe_(recipe), grid_(grid) {
    // A cut keeps its size, so one of an odd number of grid steps lies off centre.
    const Point size{roundedUp(recipe.cut.box.dx()), roundedUp(recipe.cut.box.dy())};
    const Point high{roundedUp(size.x / 2), roundedUp(size.y / 2)};
    cut_ = boxOf(high - size, high);
  }

  [[nodiscard]] std::vector<LayerBox> shapes(bool bottomIsVertical, bool topIsVertical) const {
    return {pad(recipe_.bottom, bottomIsVertical),
            {recipe_.cut.layer, cut_},
            pad(recipe_.top, topIsVertical)};
  }

 private:
  [[nodiscard]] Coord roundedUp(int64_t length) const {
    const int64_t rounded = (length + grid_ - 1) / grid_ * grid_;
    if (rounded > kMaxCoord / 2) {
      throw InputError(fmt::format("the VIARULE for layer {} gives a via past the coordinate limit",
                                   shown(tech_.layers[recipe_.cut.layer].name)));
    }
    return static_cast<Coord>(rounded);
  }

  [[nodiscard]] LayerBox pad(const ViaRecipe::Metal& metal, bool isVertical) const {
    const Coord along = roundedUp(metal.longEnclosure);
    const Coord across = roundedUp(metal.shortEnclosure);
    const Box enclosing = isVertical ? grown(cut_, across, along) : grown(cut_, along, across);
    const Box wireEnd = grown(Box{}, roundedUp((tech_.layers[metal.layer].width + 1) / 2));
    return {metal.layer, hull(enclosing, wireEnd)};
  }

  const Technology& tech_;
  const ViaRecipe& recipe_;
  int64_t grid_;
  Box cut_;
};

/// Adds each distinct via, first the one whose pads follow both layers' directions.
void addVias(Library& library, const ViaRecipe& recipe, int64_t grid) {
  Technology& tech = library.tech;
  const ViaDrawer drawer(tech, recipe, grid);
  std::vector<std::vector<LayerBox>> drawn;
  for (const bool turnTop : {false, true}) {
    for (const bool turnBottom : {false, true}) {
      const bool bottomIsVertical = tech.layers[recipe.bottom.layer].isVertical != turnBottom;
      const bool topIsVertical = tech.layers[recipe.top.layer].isVertical != turnTop;
      const std::vector<LayerBox> shapes = drawer.shapes(bottomIsVertical, topIsVertical);
      if (std::ranges::find(drawn, shapes) != drawn.end()) continue;
      drawn.push_back(shapes);
      std::string name = fmt::format("mikami_{}_{}{}", tech.layers[recipe.cut.layer].name,
                                     bottomIsVertical ? 'V' : 'H', topIsVertical ? 'V' : 'H');
      while (library.viaNames.find(name) != NameTable::kAbsent) name += '_';
      tech.vias.add(
          {name, ViaOrigin::kGenerated, true, recipe.bottom.layer, recipe.top.layer, shapes});
    }
  }
}

}  // namespace

void addGeneratedVias(Library& library, Coord defUnit) {
  const auto grid = std::lcm<int64_t, int64_t>(library.tech.manufacturingGrid, defUnit);
  for (int32_t i = 0; i < library.tech.layers.count(); ++i) {
    const auto layer = static_cast<LayerId>(i);
    const ViaRecipe* recipe = bestRecipe(library, layer);
    if (recipe != nullptr && !hasSingleCutVia(library.tech, layer)) addVias(library, *recipe, grid);
  }
}

}  // namespace mikami
