#pragma once

#include <optional>
#include <string>
#include <vector>

#include "router/model/technology.hpp"

// A record of how the probes ran for one net. Boxes are centre lines, or the points of cells.

namespace mikami {

/// The stretches of line that one sweep of a level reached first, or more cheaply than before.
struct ProbeSweep {
  int32_t level = 0;
  std::string name;
  std::vector<LayerBox> lines;
};

struct SearchReplay {
  std::string stage;  ///< As in `Progress`.
  int32_t pass = 0;
  Box window;
  int64_t cells = 0;
  std::vector<LayerBox> source;
  std::vector<LayerBox> target;
  std::vector<ProbeSweep> sweeps;
  bool isAbridged = false;           ///< It had too many lines, and the later ones are left out.
  std::optional<LayerBox> crossing;  ///< Where the path was found; absent if there is none.
  std::vector<LayerBox> path;        ///< Its corners, in order.
};

struct NetReplay {
  NetId net = NetId::kNone;
  int64_t searchCount = 0;  ///< Of which `searches` may be only some.
  std::vector<SearchReplay> searches;
};

}  // namespace mikami
