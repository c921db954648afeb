#include "tools/cli/added_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/tokenizer.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// Throws `InputError` unless the text is four numbers between commas.
Box parseCorners(std::string corners, int32_t unitsPerMicron) {
  std::ranges::replace(corners, ',', ' ');
  const TextFile file{"", corners};
  Tokenizer tokens(file, unitsPerMicron);
  const Point first{tokens.coord(), tokens.coord()};
  const Point second{tokens.coord(), tokens.coord()};
  if (!tokens.atEnd()) tokens.failExpected("the end");
  return boxOf(first, second);
}

}  // namespace

Obstruction parseBlockage(const Technology& tech, std::string_view text) {
  const size_t colon = text.rfind(':');
  Obstruction blockage;
  try {
    blockage.box = parseCorners(std::string(text.substr(colon + 1)), tech.unitsPerMicron);
  } catch (const InputError&) {
    throw InputError(
        fmt::format("--block: expected LAYER:X1,Y1,X2,Y2 in microns, found {}", shown(text)));
  }
  const std::string_view name = text.substr(0, colon);
  const auto layer = std::ranges::find(tech.layers, name, &Layer::name);
  if (layer == tech.layers.end()) {
    throw InputError(fmt::format("--block: {} is not a routing or cut layer", shown(name)));
  }
  blockage.layer = static_cast<LayerId>(layer - tech.layers.begin());
  return blockage;
}

void implyMinArea(Technology& tech) {
  for (Layer& layer : tech.layers) {
    int64_t& area = layer.rules.basic.minArea;
    if (layer.isCut || area > 0) continue;
    area = int64_t{layer.width} * (layer.isVertical ? layer.pitch.x : layer.pitch.y);
  }
}

}  // namespace mikami
