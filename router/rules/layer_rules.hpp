#pragma once

#include <string>
#include <vector>

#include "router/rules/antenna_rules.hpp"
#include "router/rules/basic_rules.hpp"
#include "router/rules/cut_rules.hpp"
#include "router/rules/metal_rules.hpp"

namespace mikami {

/// Every rule that the LEF states for one layer.
struct LayerRules {
  BasicRules basic;
  MetalRules metal;  ///< The further rules of a routing layer.
  CutRules cut;      ///< The further rules of a cut layer.
  AntennaRules antenna;
  /// Geometric rules that the checker does not know. A result that uses the layer is not clean.
  std::vector<std::string> unknown;
  /// Density, current and further antenna rules, which are reported as not checked.
  std::vector<std::string> unchecked;
};

}  // namespace mikami
