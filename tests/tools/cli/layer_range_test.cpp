#include "tools/cli/layer_range.hpp"

#include <gtest/gtest.h>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

Technology twoMetals() {
  Technology tech;
  for (const std::string name : {"low", "cut", "high"}) {
    Layer& layer = tech.layers.emplace_back();
    layer.name = name;
    layer.isCut = name == "cut";
  }
  return tech;
}

TEST(LayerRange, FindsLayersByName) {
  const WireLayers range = parseLayerRange(twoMetals(), "low:high");
  EXPECT_EQ(range.lowest, LayerId{0});
  EXPECT_EQ(range.highest, LayerId{2});
  EXPECT_EQ(parseLayerRange(twoMetals(), "high:high").lowest, LayerId{2});
}

TEST(LayerRange, CountsRoutingLayersFromOneUnlessANumberIsAName) {
  Technology tech = twoMetals();
  EXPECT_EQ(parseLayerRange(tech, "1:2").highest, LayerId{2});
  tech.layers[LayerId{2}].name = std::to_string(1);
  EXPECT_EQ(parseLayerRange(tech, "1:1").lowest, LayerId{2});
}

TEST(LayerRange, RefusesAllElse) {
  for (const char* text :
       {"", "low", "low:", ":high", "low:cut", "high:low", "low:high:high", "0:1", "1:3"}) {
    EXPECT_THROW(parseLayerRange(twoMetals(), text), InputError) << text;
  }
}

}  // namespace
}  // namespace mikami
