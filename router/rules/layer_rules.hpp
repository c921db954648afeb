#pragma once

#include <string>
#include <vector>

#include "router/rules/basic_rules.hpp"

namespace mikami {

/// Every rule that the LEF states for one layer.
struct LayerRules {
  BasicRules basic;
  /// Geometric rules that the checker does not know. A result that uses the layer is not clean.
  std::vector<std::string> unknown;
  /// Antenna, density and current rules, which are reported as not checked.
  std::vector<std::string> unchecked;
};

}  // namespace mikami
