#pragma once

#include <memory>
#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/check/fixed_layout.hpp"

namespace mikami {

/// Which nets a check looks at, and which of those for opens and antennas too. Both are sorted.
struct NetChoice {
  std::span<const int32_t> nets;
  std::span<const int32_t> followed;
};

struct NetFindings {
  std::vector<Violation> violations;  ///< One for each place, in a reproducible order.
  std::vector<Antenna> antennas;
  IdVector<LayerId, uint8_t> isInUse;  ///< Whether a routed shape lies on the layer.
};

/// Appends the net's routed shapes: those of the input, and those of `added`, which may be empty.
void appendRoutedShapes(const FixedLayout& layout, const Routing& added, int32_t net,
                        std::vector<Shape>& shapes);

/// Checks nets against each other and against all fixed shapes. First each net is merged and judged
/// by itself, then each of its plates against its neighbours.
class NetPass {
 public:
  explicit NetPass(const FixedLayout& layout);
  ~NetPass();

  /// Takes in the chosen nets as they are now. Those of earlier calls stay as they were then.
  void takeIn(const Routing& added, const NetChoice& choice);

  NetFindings checkAll();
  /// Of the plates, tries against their neighbours only those within a layer's halo of a region.
  NetFindings checkNear(std::span<const Box> regions, const IdVector<LayerId, Coord>& halos);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace mikami
