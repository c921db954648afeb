#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/check/metal/disjoint_pieces.hpp"
#include "router/check/metal/touching_pairs.hpp"

namespace mikami {

/// Finds what conducts within one net. It keeps its memory from one net to the next.
class PieceFinder {
 public:
  /// As `connectedPieces`. The result lasts until the next call.
  std::span<const int32_t> find(const Technology& tech, std::span<const Shape> shapes);

  /// Adds an open for each piece that holds pins of the net, other than the one with most.
  void findOpens(const Design& design, NetId net, std::span<const Shape> shapes,
                 std::vector<Violation>& opens);

 private:
  void joinPins(std::span<const Shape> shapes);
  void findLevels(const Technology& tech, std::span<const Shape> shapes);

  TouchingPairs pairs_;
  DisjointPieces pieces_;
  /// Metals have the even levels, and the cuts between two of them the odd one between.
  IdVector<LayerId, int32_t> levelOfLayer_;
  RawVector<int32_t> levels_;  ///< By shape; negative if it has no area.
  std::vector<TouchingPairs::Pair> conducting_;
  std::vector<int32_t> pinShapes_;  ///< At least one shape of each pin, in the order of the pins.
  std::vector<int32_t> terminals_;
  std::vector<int32_t> pinsInPiece_;
};

}  // namespace mikami
