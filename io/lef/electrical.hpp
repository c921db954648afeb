#pragma once

#include <set>
#include <utility>

#include "router/model/ids.hpp"

namespace mikami {

/// 0 where the LEF gives no value.
struct LayerParasitics {
  double ohms = 0;            ///< Of a square of wire, or of one cut.
  double areaPicofarads = 0;  ///< For a square micron.
  double edgePicofarads = 0;  ///< For a micron of one edge.
};

/// What the LEFs say that timing needs and routing does not.
struct Electrical {
  IdVector<LayerId, LayerParasitics> layers;
  std::set<std::pair<MacroId, int32_t>> outputPins;  ///< Each with its index in `Macro::pins`.
};

}  // namespace mikami
