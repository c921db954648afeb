#include "tools/cli/layer_range.hpp"

#include <fmt/format.h>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

LayerId routingLayerNamed(const Technology& tech, std::string_view name) {
  std::string known;
  LayerId numbered = LayerId::kNone;
  int32_t number = 0;
  for (int32_t index = 0; index < tech.layers.count(); ++index) {
    const auto id = static_cast<LayerId>(index);
    if (tech.layers[id].isCut) continue;
    if (tech.layers[id].name == name) return id;
    if (std::to_string(++number) == name) numbered = id;
    known += " " + tech.layers[id].name;
  }
  if (numbered != LayerId::kNone) return numbered;
  throw InputError(
      fmt::format("--layers: '{}' is not a routing layer; the LEF has:{}", name, known));
}

}  // namespace

WireLayers parseLayerRange(const Technology& tech, std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw InputError(fmt::format("--layers: expected LOW:HIGH, found '{}'", text));
  }
  const std::string_view low = text.substr(0, colon);
  const std::string_view high = text.substr(colon + 1);
  const WireLayers range{routingLayerNamed(tech, low), routingLayerNamed(tech, high)};
  if (range.lowest > range.highest) {
    throw InputError(fmt::format("--layers: {} lies above {}", low, high));
  }
  return range;
}

}  // namespace mikami
