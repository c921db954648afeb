#pragma once

#include <map>
#include <optional>
#include <vector>

#include "router/model/design.hpp"

namespace mikami::generate {

/// A legal place for a cell.
struct Gap {
  Point at;
  Orientation orientation = Orientation::kN;
  std::vector<InstanceId> fillers;  ///< That must make way.
};

/// True if the macro has only supply pins.
bool isFiller(const Macro& macro);

/// The rows of a placed design, as its cells show them, and who stands where.
class Rows {
 public:
  /// The design must outlive this, and have a cell.
  explicit Rows(const Design& design);

  [[nodiscard]] Coord site() const { return site_; }
  /// That of most cells.
  [[nodiscard]] Coord height() const { return height_; }

  /// Call these before a cell leaves its place, and after it has taken one.
  void lift(InstanceId cell);
  void put(InstanceId cell);

  /// The place of that width that is nearest to `near`, if there is one within a few rows.
  [[nodiscard]] std::optional<Gap> gapNear(Point near, Coord width) const;
  /// The cells in the rows whose corner lies in the box.
  [[nodiscard]] std::vector<InstanceId> cellsIn(const Box& box) const;

 private:
  struct Row {
    Box extent = emptyBox();
    Orientation orientation = Orientation::kN;
    std::map<Coord, InstanceId> cells;  ///< By x.
  };

  [[nodiscard]] std::optional<Gap> gapAt(const Row& row, const Box& box) const;

  const Design& design_;
  Coord height_ = 0;
  Coord site_ = 0;
  std::map<Coord, Row> rows_;  ///< By y.
  std::vector<Box> blocks_;    ///< Instances of other heights.
};

}  // namespace mikami::generate
