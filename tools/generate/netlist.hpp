#pragma once

#include <cstdint>
#include <vector>

#include "router/model/geometry.hpp"
#include "tools/generate/cell_library.hpp"

namespace mikami::generate {

struct Cell {
  const CellType* type = nullptr;
  int32_t row = 0;
  int32_t site = 0;
  bool isMirrored = false;
};

enum class Side : uint8_t { kLeft, kBottom, kRight, kTop };

/// An IO pin.
struct Port {
  Side side = Side::kLeft;
  Coord along = 0;  ///< From the core's lower or left edge.
  bool isInput = false;
  int32_t net = 0;
};

struct CellPin {
  int32_t cell = 0;
  char name = 0;
};

/// Cells in rows, and what connects them. Net `n` is driven by cell `n`, and the nets past the
/// last cell by input ports.
struct Netlist {
  int32_t rows = 0;
  int32_t sitesPerRow = 0;
  std::vector<Cell> cells;
  std::vector<Port> ports;
  std::vector<std::vector<CellPin>> nets;
};

/// Has exactly `nets` nets, each of two pins or more.
Netlist makeNetlist(int32_t nets, uint64_t seed, int32_t reachPercent);

}  // namespace mikami::generate
