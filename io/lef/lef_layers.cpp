#include <fmt/format.h>

#include <optional>

#include "io/lef/lef_blocks.hpp"
#include "io/lef/lef_syntax.hpp"
#include "io/lef/rule_reader.hpp"
#include "io/text/limits.hpp"
#include "router/model/errors.hpp"

namespace mikami::lef {
namespace {

using Words = std::vector<std::string_view>;

/// A `LAYER` block. Its rules wait until the end, because `TYPE` and `WIDTH` may follow them.
struct LayerBlock {
  std::string_view name;
  std::string_view type;
  std::optional<bool> isVertical;
  std::optional<Point> offset;
  Point pitch;
  Coord width = 0;
  LayerParasitics parasitics;
  std::vector<Words> rules;
};

Point readOneOrTwoValues(Tokenizer& tokens) {
  const Coord first = tokens.coord();
  return {first, tokens.seesNumber() ? tokens.coord() : first};
}

/// A table is several statements, among them a `WIDTH` that is not the layer's.
void skipRestOfCurrentTable(Tokenizer& tokens) {
  while (tokens.sees("WIDTH") || tokens.sees("CUTAREA")) tokens.skipStatement();
  tokens.expect("TABLEENTRIES");
  tokens.skipStatement();
}

void readRule(Tokenizer& tokens, std::vector<Words>& rules) {
  Words words;
  while (!tokens.accept(";")) {
    if (tokens.sees("END")) tokens.failExpected("';'");
    words.push_back(unquoted(tokens.next()));
  }
  if (words.empty()) return;
  if (isKeyword(words[0], "PROPERTY")) {
    if (words.size() % 2 == 0) tokens.fail("a PROPERTY needs a value for each name");
    for (size_t i = 1; i < words.size(); i += 2)
      rules.push_back({words[0], words[i], words[i + 1]});
    return;
  }
  if (isAnyOf(words[0], {"ACCURRENTDENSITY", "DCCURRENTDENSITY"}) && words.size() > 2 &&
      isAnyOf(words[2], {"FREQUENCY", "WIDTH", "CUTAREA"})) {
    skipRestOfCurrentTable(tokens);
  }
  rules.push_back(std::move(words));
}

/// Takes a statement but for its semicolon. A table of values, as LEF had up to 5.3, counts as 0.
bool acceptParasitic(Tokenizer& tokens, LayerParasitics& parasitics) {
  double* value = nullptr;
  if (tokens.accept("RESISTANCE")) {
    value = &parasitics.ohms;
  } else if (tokens.accept("CAPACITANCE")) {
    value = &parasitics.areaPicofarads;
  } else if (tokens.accept("EDGECAPACITANCE")) {
    value = &parasitics.edgePicofarads;
  } else {
    return false;
  }
  if (isAnyOf(tokens.peek(), {"RPERSQ", "CPERSQDIST"})) tokens.next();
  if (tokens.accept("PWL")) {
    while (tokens.seesNumber() || tokens.sees("(") || tokens.sees(")")) tokens.next();
  } else {
    *value = tokens.number();
  }
  return true;
}

LayerBlock readLayerBlock(Tokenizer& tokens) {
  LayerBlock block;
  block.name = tokens.name();
  while (!tokens.accept("END")) {
    if (tokens.accept("TYPE")) {
      block.type = tokens.name();
    } else if (tokens.accept("DIRECTION")) {
      if (tokens.sees("HORIZONTAL") || tokens.sees("VERTICAL")) {
        block.isVertical = isKeyword(tokens.next(), "VERTICAL");
      } else if (!tokens.accept("DIAG45") && !tokens.accept("DIAG135")) {
        tokens.failExpected("HORIZONTAL or VERTICAL");
      }
    } else if (tokens.accept("PITCH")) {
      block.pitch = readOneOrTwoValues(tokens);
      if (block.pitch.x < 0 || block.pitch.y < 0) tokens.fail("a PITCH cannot be negative");
    } else if (tokens.accept("OFFSET")) {
      block.offset = readOneOrTwoValues(tokens);
    } else if (tokens.accept("WIDTH")) {
      block.width = tokens.length();
    } else if (!acceptParasitic(tokens, block.parasitics)) {
      readRule(tokens, block.rules);
      continue;
    }
    tokens.expect(";");
  }
  readEndName(tokens, block.name);
  return block;
}

Layer layerOf(const LayerBlock& block, const TextFile& file, int32_t unitsPerMicron) {
  Layer layer;
  layer.name = block.name;
  layer.isCut = isKeyword(block.type, "CUT");
  layer.isVertical = block.isVertical.value_or(false);
  layer.width = layer.rules.basic.minWidth = block.width;
  layer.pitch = block.pitch;
  layer.offset = block.offset.value_or(Point{block.pitch.x / 2, block.pitch.y / 2});
  for (const Words& words : block.rules) {
    try {
      readLayerRule(words, unitsPerMicron, layer);
    } catch (const InputError& error) {
      file.fail(words.front(), error.what());
    }
  }
  return layer;
}

/// Fills in the direction and the pitch where a LEF leaves them out, as abstracts often do.
void completeRoutingLayer(const LayerBlock& block, const TextFile& file, Library& library,
                          Layer& layer) {
  if (layer.width == 0) {
    file.fail(block.name, fmt::format("routing layer {} has no WIDTH", shown(block.name)));
  }
  const auto warn = [&](std::string_view cause) {
    library.warnings.add(file, block.name, fmt::format("layer {} {}", shown(block.name), cause));
  };
  if (!block.isVertical) {
    for (const Layer& below : library.tech.layers) {
      if (!below.isCut) layer.isVertical = !below.isVertical;
    }
    warn(fmt::format("has no DIRECTION along an axis; taken as {}",
                     layer.isVertical ? "vertical" : "horizontal"));
  }
  if (layer.pitch.x == 0 || layer.pitch.y == 0) {
    const Coord spacing = requiredSpacing(layer.rules.basic, layer.width, 0);
    const Coord pitch = std::min(layer.width + (spacing > 0 ? spacing : layer.width), kMaxCoord);
    layer.pitch = {pitch, pitch};
    layer.offset = block.offset.value_or(Point{pitch / 2, pitch / 2});
    warn("has no PITCH; taken as its width plus its spacing");
  }
}

}  // namespace

void readLayer(Tokenizer& tokens, Library& library) {
  const LayerBlock block = readLayerBlock(tokens);
  const TextFile& file = tokens.file();
  Technology& tech = library.tech;
  if (library.layerNames.find(block.name) != NameTable::kAbsent) {
    library.warnRedefined(file, "layer", block.name);
    return;
  }
  if (block.type.empty()) {
    file.fail(block.name, fmt::format("layer {} has no TYPE", shown(block.name)));
  }
  if (isAnyOf(block.type, {"MASTERSLICE", "OVERLAP", "IMPLANT", "VIRTUAL"})) {
    library.layerNames.insert(block.name, Library::kOtherLayer);
    return;
  }
  if (!isAnyOf(block.type, {"ROUTING", "CUT"})) {
    file.fail(block.type, fmt::format("unknown layer type {}", shown(block.type)));
  }

  Layer layer = layerOf(block, file, tech.unitsPerMicron);
  if (!layer.isCut) completeRoutingLayer(block, file, library, layer);
  const int32_t limit = layer.isCut ? kMaxCutLayers : kMaxRoutingLayers;
  if (std::ranges::count(tech.layers, layer.isCut, &Layer::isCut) == limit) {
    file.fail(block.name, fmt::format("more than the limit of {} {} layers", limit,
                                      layer.isCut ? "cut" : "routing"));
  }
  for (WireRule& rule : tech.wireRules) rule.layers.add({.width = layer.width});
  library.electrical.layers.add(block.parasitics);
  library.layerNames.insert(block.name, indexOf(tech.layers.add(std::move(layer))));
}

void readSameNetSpacings(Tokenizer& tokens, Library& library) {
  while (!tokens.accept("END")) {
    tokens.expect("SAMENET");
    const LayerId first = library.readLayer(tokens);
    const LayerId second = library.readLayer(tokens);
    const Coord spacing = tokens.length();
    tokens.accept("STACK");
    tokens.expect(";");
    if (first == LayerId::kNone || second == LayerId::kNone) continue;
    LayerRules& rules = library.tech.layers[first].rules;
    if (first == second) {
      rules.basic.sameNetSpacing = spacing;
    } else if (spacing > 0) {
      rules.unknown.push_back("SAMENET spacing to " + library.tech.layers[second].name);
    }
  }
  tokens.expect("SPACING");
}

}  // namespace mikami::lef
