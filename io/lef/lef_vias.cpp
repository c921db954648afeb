#include <array>

#include "io/lef/lef_blocks.hpp"
#include "io/lef/lef_syntax.hpp"
#include "io/lef/via_parameters.hpp"

namespace mikami::lef {
namespace {

std::vector<LayerBox> readViaShapes(Tokenizer& tokens, const Library& library) {
  std::vector<LayerBox> shapes;
  ViaParameters parameters;
  bool hasLayer = false;
  LayerId layer = LayerId::kNone;
  while (!tokens.accept("END")) {
    if (tokens.accept("LAYER")) {
      layer = library.readLayer(tokens);
      hasLayer = true;
    } else if (hasLayer && tokens.accept("RECT")) {
      skipMask(tokens);
      appendOnLayer(layer, std::array{readBox(tokens)}, shapes);
    } else if (hasLayer && tokens.accept("POLYGON")) {
      skipMask(tokens);
      appendOnLayer(layer, library.polygonBoxes(tokens, readPoints(tokens)), shapes);
    } else if (!parameters.read(tokens, library)) {
      skipStatement(tokens);
      continue;
    }
    tokens.expect(";");
  }
  parameters.appendShapes(tokens, library, shapes);
  return shapes;
}

/// One `LAYER` of a `VIARULE ... GENERATE`.
struct RecipeLayer {
  ViaRecipe::Metal metal;
  Box cut;
};

RecipeLayer readRecipeLayer(Tokenizer& tokens, const Library& library) {
  RecipeLayer part;
  ViaRecipe::Metal& metal = part.metal;
  metal.layer = library.readLayer(tokens);
  tokens.expect(";");
  while (!tokens.sees("LAYER") && !tokens.sees("END")) {
    if (tokens.accept("ENCLOSURE")) {
      const Point enclosure{tokens.length(), tokens.length()};
      metal.longEnclosure = std::max(enclosure.x, enclosure.y);
      metal.shortEnclosure = std::min(enclosure.x, enclosure.y);
    } else if (tokens.accept("OVERHANG")) {  // The form before LEF 5.5.
      metal.longEnclosure = metal.shortEnclosure = tokens.length();
    } else if (tokens.accept("WIDTH")) {
      metal.minWireWidth = tokens.length();
      tokens.expect("TO");
      tokens.name();
    } else if (tokens.accept("RECT")) {
      part.cut = readBox(tokens);
    } else {
      skipStatement(tokens);
      continue;
    }
    tokens.expect(";");
  }
  return part;
}

}  // namespace

ViaId readVia(Tokenizer& tokens, Library& library) {
  const std::string_view name = tokens.name();
  Via via;
  while (isAnyOf(tokens.peek(), {"DEFAULT", "GENERATED", "TOPOFSTACKONLY"})) {
    if (isKeyword(tokens.next(), "DEFAULT")) via.isDefault = true;
  }
  via.shapes = readViaShapes(tokens, library);
  readEndName(tokens, name);
  const ViaId known{library.viaNames.find(name)};
  if (known == ViaId::kNone || library.tech.vias[known].name != name) {
    return library.defineVia(name, std::move(via));
  }
  library.warnRedefined(tokens.file(), "via", name);
  return known;
}

void readViaRule(Tokenizer& tokens, Library& library) {
  const std::string_view name = tokens.name();
  if (!tokens.accept("GENERATE")) {
    skipBlock(tokens, name);
    return;
  }
  const bool isDefault = tokens.accept("DEFAULT");
  std::vector<RecipeLayer> parts;
  while (!tokens.accept("END")) {
    if (tokens.accept("LAYER")) {
      parts.push_back(readRecipeLayer(tokens, library));
    } else {
      skipStatement(tokens);
    }
  }
  readEndName(tokens, name);

  // Other rules turn corners on one layer, or reach down to a layer that is not for routing.
  std::ranges::sort(parts, {}, [](const RecipeLayer& part) { return part.metal.layer; });
  if (parts.size() != 3 || parts[0].metal.layer == LayerId::kNone) return;
  const auto isCut = [&](size_t i) { return library.tech.layers[parts[i].metal.layer].isCut; };
  if (isCut(0) || !isCut(1) || isCut(2) || parts[1].cut.area() == 0) return;
  library.viaRecipes.push_back(
      {isDefault, {parts[1].metal.layer, parts[1].cut}, parts[0].metal, parts[2].metal});
}

}  // namespace mikami::lef
