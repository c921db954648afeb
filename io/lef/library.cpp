#include "io/lef/library.hpp"

#include <fmt/format.h>

#include "io/text/limits.hpp"

namespace mikami {
namespace {

int32_t readKnown(Tokenizer& tokens, const NameTable& names, std::string_view kind) {
  const int32_t index = names.find(tokens.name());
  if (index == NameTable::kAbsent) {
    tokens.fail(fmt::format("unknown {} {}", kind, shown(tokens.last())));
  }
  return index;
}

}  // namespace

LayerId Library::readLayer(Tokenizer& tokens) const {
  const int32_t index = readKnown(tokens, layerNames, "layer");
  return index == kOtherLayer ? LayerId::kNone : static_cast<LayerId>(index);
}

ViaId Library::readVia(Tokenizer& tokens) const {
  return ViaId{readKnown(tokens, viaNames, "via")};
}

WireRuleId Library::readWireRule(Tokenizer& tokens) const {
  return WireRuleId{readKnown(tokens, wireRuleNames, "non-default rule")};
}

MacroId Library::readMacro(Tokenizer& tokens) const {
  const int32_t index = readKnown(tokens, macroNames, "macro");
  if (index == kMacroWithoutSize) {
    tokens.fail(fmt::format("macro {} has no SIZE in its LEF", shown(tokens.last())));
  }
  return MacroId{index};
}

ViaId Library::defineVia(std::string_view name, Via via) {
  via.name = name;
  Box extent;
  for (const LayerBox& shape : via.shapes) {
    extent = hull(extent, shape.box);
    if (tech.layers[shape.layer].isCut) continue;
    via.bottom = via.bottom == LayerId::kNone ? shape.layer : std::min(via.bottom, shape.layer);
    via.top = std::max(via.top, shape.layer);
  }
  const ViaId id{viaNames.insert(name, tech.vias.count())};
  if (indexOf(id) == tech.vias.count()) tech.vias.emplace_back();
  tech.vias[id] = std::move(via);
  viaExtents_.resize(tech.vias.size());
  viaExtents_[id] = extent;
  return id;
}

WireRule& Library::defineWireRule(std::string_view name) {
  const WireRuleId id{wireRuleNames.insert(name, tech.wireRules.count())};
  if (indexOf(id) == tech.wireRules.count()) tech.wireRules.emplace_back();
  WireRule& rule = tech.wireRules[id] = {};
  rule.name = name;
  for (const Layer& layer : tech.layers) rule.layers.add({.width = layer.width});
  return rule;
}

void Library::warnRedefined(const TextFile& file, std::string_view kind, std::string_view name) {
  warnings.add(
      file, name,
      fmt::format("{} {} is defined again; the first definition holds", kind, shown(name)));
}

void Library::countExpansion(const Tokenizer& tokens, int64_t items) const {
  if ((expandedItems_ += items) > kMaxExpandedItems) {
    tokens.fail(fmt::format("arrays and wildcards expand to more than the limit of {} items",
                            kMaxExpandedItems));
  }
}

void Library::checkVia(const Tokenizer& tokens, const PlacedVia& via) const {
  tokens.checkPlace(oriented(viaExtents_[via.via], via.orientation), via.at);
  const int64_t shapes = std::ssize(tech.vias[via.via].shapes);
  if (shapes > kMaxOrdinaryViaShapes) countExpansion(tokens, shapes);
}

std::vector<Point> Library::readArray(Tokenizer& tokens, size_t shapesPerCopy) const {
  const int64_t columns = tokens.integer("the count of an array", 1, kMaxArrayItems);
  tokens.expect("BY");
  const int64_t rows = tokens.integer("the count of an array", 1, kMaxArrayItems);
  if (columns * rows > kMaxArrayItems) {
    tokens.fail(fmt::format("an array has more than the limit of {} items", kMaxArrayItems));
  }
  countExpansion(tokens,
                 columns * rows * std::max(static_cast<int64_t>(shapesPerCopy), int64_t{1}));
  tokens.expect("STEP");
  const Point step{tokens.coord(), tokens.coord()};
  std::vector<Point> offsets;
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column) {
      offsets.push_back({tokens.checked(column * step.x), tokens.checked(row * step.y)});
    }
  }
  return offsets;
}

std::vector<Box> Library::polygonBoxes(const Tokenizer& tokens, std::span<const Point> corners,
                                       Staircase staircase) const {
  if (corners.size() < 3) tokens.fail("a polygon needs at least three points");
  std::vector<Box> boxes = boxesOfPolygon(corners, staircase);
  countExpansion(tokens, std::ssize(boxes));
  return boxes;
}

void appendOnLayer(LayerId layer, std::span<const Box> boxes, std::vector<LayerBox>& shapes) {
  if (layer == LayerId::kNone) return;
  for (const Box& box : boxes) shapes.push_back({layer, box});
}

}  // namespace mikami
