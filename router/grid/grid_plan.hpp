#pragma once

#include <optional>
#include <span>
#include <vector>

#include "router/grid/grid.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// Routing layers from `lowest` to `highest`.
struct LayerRange {
  LayerId lowest = LayerId::kNone;
  LayerId highest = LayerId::kNone;
};

/// The next routing layer up (`direction` 1) or down (-1), or `kNone`.
LayerId nextRoutingLayer(const Technology& tech, LayerId layer, int direction);

/// Nothing for a via without a cut.
std::optional<ViaFigures> figuresOf(const Technology& tech, ViaId id);

/// The vias from `bottom` to the next routing layer, those that crowd other tracks least first.
std::vector<ViaFigures> viasAbove(const Technology& tech, LayerId bottom);

/// The smallest step of a coordinate that can be both written and manufactured.
Coord placementStep(const Design& design);

/// The coordinates of one layer's cells, and what else `GridLayer` says of it.
struct LayerPlan {
  GridLayer layer;
  std::vector<Coord> xs;
  std::vector<Coord> ys;
};

/// Lays out the grid over `span`. Layers outside `wires` are only passed through by vias.
std::vector<LayerPlan> planLayers(const Design& design, LayerRange span, LayerRange wires);

/// The shape of a grid, without its cells. It owns the tables that the layers point into.
class GridPlan {
 public:
  explicit GridPlan(const std::vector<LayerPlan>& plans);
  GridPlan(const GridPlan&) = delete;
  GridPlan& operator=(const GridPlan&) = delete;
  GridPlan(GridPlan&&) = default;
  GridPlan& operator=(GridPlan&&) = default;
  ~GridPlan() = default;

  [[nodiscard]] std::span<const GridLayer> layers() const { return layers_; }
  [[nodiscard]] std::span<const int32_t> tables() const { return tables_; }
  /// The layers as they point into a copy of `tables()`.
  [[nodiscard]] std::vector<GridLayer> layersOver(const int32_t* copy) const;
  [[nodiscard]] int64_t cellCount() const;
  /// The index of a routing layer in the grid, or -1.
  [[nodiscard]] int find(LayerId layer) const;
  /// The mean pitch of the two lowest layers with wires: the unit of windows and costs.
  [[nodiscard]] Coord pitch() const;
  /// The smallest box with every cell in it.
  [[nodiscard]] Box extent() const;
  /// A view for the host, with no rules and no cells.
  [[nodiscard]] Grid view() const { return {layers_.data(), static_cast<int32_t>(layers_.size())}; }

 private:
  std::vector<int32_t> tables_;
  std::vector<GridLayer> layers_;
};

/// The rules of every layer of the technology, given the vias that routes may use.
std::vector<FigureRules> figureRules(const Technology& tech, const GridPlan& plan,
                                     std::span<const ViaFigures> vias);

}  // namespace mikami
