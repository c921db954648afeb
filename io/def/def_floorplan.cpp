// The die, its tracks and blockages, and what a DEF adds to the technology.
#include <fmt/format.h>

#include "io/def/def_sections.hpp"
#include "io/def/def_syntax.hpp"
#include "io/lef/polygons.hpp"
#include "io/lef/via_parameters.hpp"
#include "io/text/limits.hpp"

namespace mikami::def {
namespace {

/// The routing layers that a `TRACKS` statement names: all of them if it names none.
std::vector<LayerId> readTrackLayers(Tokenizer& tokens, Library& library) {
  std::vector<LayerId> layers;
  const auto add = [&](int32_t index) {
    const auto layer = static_cast<LayerId>(index);
    if (index >= 0 && !library.tech.layers[layer].isCut) layers.push_back(layer);
  };
  if (!tokens.accept("LAYER")) {
    tokens.expect(";");
    for (int32_t i = 0; i < library.tech.layers.count(); ++i) add(i);
    return layers;
  }
  while (!tokens.accept(";")) {
    if (isAnyOf(tokens.peek(), {"TRACKS", "GCELLGRID", "ROW"}) || tokens.seesNumber()) {
      if (library.layerNames.find(tokens.peek()) == NameTable::kAbsent) tokens.failExpected("';'");
    }
    const int32_t index = library.layerNames.find(tokens.next());
    if (index == NameTable::kAbsent) {
      library.warnings.add(
          tokens.file(), tokens.last(),
          fmt::format("unknown layer {}; its tracks are left out", shown(tokens.last())));
    }
    add(index);
  }
  return layers;
}

TrackPattern readTrackPattern(Tokenizer& tokens) {
  TrackPattern pattern;
  if (!isAnyOf(tokens.peek(), {"X", "Y"})) tokens.failExpected("X or Y");
  pattern.isVertical = isKeyword(tokens.next(), "X");
  pattern.start = tokens.coord();
  tokens.expect("DO");
  pattern.count = tokens.integer("the number of tracks", 0, kMaxTracksPerLayer);
  tokens.expect("STEP");
  pattern.step = tokens.length();
  if (pattern.step == 0 && pattern.count > 1) tokens.fail("the STEP of tracks must be positive");
  pattern.step = std::max(pattern.step, 1);
  static_cast<void>(tokens.checked(pattern.start + (pattern.count - int64_t{1}) * pattern.step));
  if (tokens.accept("MASK")) tokens.name();
  tokens.accept("SAMEMASK");
  return pattern;
}

/// Where a DEF gives no tracks, the LEF's pitch lays them over the whole die.
void checkTracksByPitch(const Context& context) {
  const Box& die = context.design.die;
  for (const Layer& layer : context.library.tech.layers) {
    if (layer.isCut) continue;
    if (int64_t{die.dx() / layer.pitch.x} + die.dy() / layer.pitch.y <= kMaxTracksPerLayer)
      continue;
    context.file.fail(
        context.file.text.substr(context.outline.dieAreas.front(), 0),
        fmt::format("at the pitch of {}, the die holds more than the limit of {} tracks on a layer",
                    shown(layer.name), kMaxTracksPerLayer));
  }
}

void readWireRuleLayer(Tokenizer& tokens, const Library& library, WireRule& rule) {
  const LayerId layer = library.readLayer(tokens);
  WireRule::OnLayer unused;
  WireRule::OnLayer& values = layer == LayerId::kNone ? unused : rule.layers[layer];
  while (isAnyOf(tokens.peek(), {"WIDTH", "SPACING", "DIAGWIDTH", "WIREEXT"})) {
    const std::string_view keyword = tokens.next();
    const Coord value = tokens.length();
    if (isKeyword(keyword, "WIDTH")) values.width = value;
    if (isKeyword(keyword, "SPACING")) values.spacing = value;
  }
}

/// An entry of `BLOCKAGES` or `FILLS`, after its `LAYER`.
void readLayerBlockage(Tokenizer& tokens, const Library& library, std::vector<Obstruction>& all) {
  Obstruction blockage;
  blockage.layer = library.readLayer(tokens);
  bool blocksWires = blockage.layer != LayerId::kNone;
  while (!tokens.accept(";")) {
    if (tokens.sees("RECT") || tokens.sees("POLYGON")) {
      const bool isPolygon = isKeyword(tokens.next(), "POLYGON");
      for (const Box& box : readFigure(tokens, library, isPolygon)) {
        blockage.box = box;
        if (blocksWires) all.push_back(blockage);
      }
    } else if (!tokens.accept("+")) {
      tokens.failExpected("RECT, POLYGON, '+' or ';'");
    } else if (tokens.accept("SPACING")) {
      blockage.spacing = tokens.length();
    } else if (tokens.accept("DESIGNRULEWIDTH")) {
      blockage.ruleWidth = tokens.length();
    } else if (tokens.accept("SLOTS") || tokens.accept("FILLS")) {
      blocksWires = false;
    } else if (tokens.accept("COMPONENT") || tokens.accept("MASK")) {
      tokens.name();
    } else if (!tokens.accept("PUSHDOWN") && !tokens.accept("EXCEPTPGNET") &&
               !tokens.accept("OPC")) {
      tokens.failExpected("an option of a blockage or fill");
    }
  }
}

void readViaFill(Tokenizer& tokens, const Library& library, std::vector<Obstruction>& all) {
  const Via& via = library.tech.vias[library.readVia(tokens)];
  skipShapeOptions(tokens);
  for (const Point at : readPoints(tokens)) {
    library.countExpansion(tokens, std::ssize(via.shapes));
    for (const LayerBox& shape : via.shapes) {
      all.push_back({shape.layer, tokens.checkedMove(shape.box, at)});
    }
  }
  tokens.expect(";");
}

/// Goes word by word, so that a missing semicolon cannot hide the next entry.
void skipPlacementBlockage(Tokenizer& tokens) {
  while (tokens.next() != ";") {
    if (tokens.sees("-")) tokens.failExpected("';'");
  }
}

}  // namespace

void readDieArea(Context& context) {
  Tokenizer tokens = context.tokensAt(context.outline.dieAreas.back());
  const std::vector<Point> corners = readPoints(tokens);
  tokens.expect(";");
  Box die = emptyBox();
  for (const Point corner : corners) die = hull(die, boxOf(corner));
  if (die.area() == 0) tokens.fail("the DIEAREA is empty");
  context.design.die = die;
  if (corners.size() == 2) return;
  if (hasSlantedEdge(corners)) tokens.fail("the DIEAREA has a slanted edge");
  context.design.dieCutouts = boxesAroundPolygon(corners, die);
}

void readTracks(Context& context) {
  IdVector<LayerId, int32_t> totals(context.library.tech.layers.size());
  for (const size_t offset : context.outline.tracks) {
    Tokenizer tokens = context.tokensAt(offset);
    TrackPattern pattern = readTrackPattern(tokens);
    for (const LayerId layer : readTrackLayers(tokens, context.library)) {
      pattern.layer = layer;
      if (pattern.count > 0) context.design.tracks.push_back(pattern);
      totals[layer] += pattern.count;
      if (totals[layer] > kMaxTracksPerLayer) {
        tokens.fail(fmt::format("more than the limit of {} tracks on a layer", kMaxTracksPerLayer));
      }
    }
  }
  checkTracksByPitch(context);
}

void readVias(Context& context) {
  Library& library = context.library;
  for (const size_t offset : context.outline.vias) {
    Tokenizer tokens = context.entryAt(offset);
    const std::string_view name = tokens.name();
    Via via;
    via.origin = ViaOrigin::kDef;
    ViaParameters parameters;
    while (nextClause(tokens)) {
      if (!acceptLayerFigure(tokens, library, via.shapes) && !parameters.read(tokens, library)) {
        skipClause(tokens);
      }
    }
    parameters.appendShapes(tokens, library, via.shapes);
    // Writers copy LEF vias into the DEF; such a one remains a via that the technology offers.
    const ViaId known{library.viaNames.find(name)};
    if (known != ViaId::kNone && library.tech.vias[known].name == name &&
        std::ranges::is_permutation(library.tech.vias[known].shapes, via.shapes)) {
      continue;
    }
    library.defineVia(name, std::move(via));
  }
}

void readWireRules(Context& context) {
  Library& library = context.library;
  for (const size_t offset : context.outline.wireRules) {
    Tokenizer tokens = context.entryAt(offset);
    WireRule& rule = library.defineWireRule(tokens.name());
    while (nextClause(tokens)) {
      if (tokens.accept("LAYER")) {
        readWireRuleLayer(tokens, library, rule);
      } else if (tokens.accept("VIA")) {
        rule.vias.push_back(library.readVia(tokens));
      } else {
        skipClause(tokens);
      }
    }
  }
}

void readBlockagesAndFills(Context& context) {
  std::vector<Obstruction>& all = context.design.blockages;
  for (const size_t offset : context.outline.blockages) {
    Tokenizer tokens = context.entryAt(offset);
    if (tokens.sees("PLACEMENT")) {
      skipPlacementBlockage(tokens);
    } else {
      tokens.expect("LAYER");
      readLayerBlockage(tokens, context.library, all);
    }
  }
  for (const size_t offset : context.outline.fills) {
    Tokenizer tokens = context.entryAt(offset);
    if (tokens.accept("VIA")) {
      readViaFill(tokens, context.library, all);
    } else {
      tokens.expect("LAYER");
      readLayerBlockage(tokens, context.library, all);
    }
  }
}

}  // namespace mikami::def
