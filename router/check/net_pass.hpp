#pragma once

#include <memory>
#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/check/fixed_layout.hpp"

namespace mikami {

/// What a pass finds by following each net.
enum class Following : uint8_t { kNothing, kOpensAndAntennas };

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
  NetPass(const FixedLayout& layout, Following following);
  ~NetPass();

  /// Takes in the nets as they are now; the others stay as they were. `added` must last until the
  /// next check.
  void takeIn(const Routing& added, std::span<const int32_t> nets);

  NetFindings checkAll();
  /// Of the plates, tries against their neighbours only those within a layer's halo of a region.
  /// The opens of large nets are still those of the last `checkAll`.
  NetFindings checkNear(std::span<const Box> regions, const IdVector<LayerId, Coord>& halos);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace mikami
