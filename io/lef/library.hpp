#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "io/lef/electrical.hpp"
#include "io/lef/polygons.hpp"
#include "io/text/name_table.hpp"
#include "io/text/tokenizer.hpp"
#include "router/model/wiring.hpp"

namespace mikami {

/// What a `VIARULE ... GENERATE` says about a via of one cut.
struct ViaRecipe {
  struct Metal {
    LayerId layer = LayerId::kNone;
    Coord longEnclosure = 0;
    Coord shortEnclosure = 0;
    Coord minWireWidth = 0;  ///< The rule is meant for wires at least this wide.
  };
  bool isDefault = false;
  LayerBox cut;
  Metal bottom;
  Metal top;
};

/// The technology while its files are read, with the names by which they refer to its parts.
class Library {
 public:
  /// In `layerNames`, for a layer that is neither routing nor cut.
  static constexpr int32_t kOtherLayer = -2;
  /// In `macroNames`. Such a macro cannot be placed, but harms no design that does not use it.
  static constexpr int32_t kMacroWithoutSize = -2;

  Technology tech;
  Electrical electrical;
  NameTable layerNames;
  NameTable viaNames;
  NameTable wireRuleNames;
  NameTable macroNames;
  std::vector<ViaRecipe> viaRecipes;
  Warnings warnings;

  // Each takes a name and refuses one that is not defined.
  /// `LayerId::kNone` for a layer that is neither routing nor cut.
  LayerId readLayer(Tokenizer& tokens) const;
  ViaId readVia(Tokenizer& tokens) const;
  WireRuleId readWireRule(Tokenizer& tokens) const;
  MacroId readMacro(Tokenizer& tokens) const;

  /// Sets the via's bottom and top. It replaces a via of that name.
  ViaId defineVia(std::string_view name, Via via);
  /// Adds a rule with the default width on each layer, or resets the rule of that name.
  WireRule& defineWireRule(std::string_view name);

  /// For a name that the LEFs define twice. As in OpenROAD, the first definition holds.
  void warnRedefined(const TextFile& file, std::string_view kind, std::string_view name);

  /// Counts items that a few words stand for against `kMaxExpandedItems`. Safe on any thread.
  void countExpansion(const Tokenizer& tokens, int64_t items) const;
  /// Refuses a via that lies past the limits. Safe on any thread.
  void checkVia(const Tokenizer& tokens, const PlacedVia& via) const;
  /// Reads `columns BY rows STEP dx dy`, and returns the offset of each copy.
  std::vector<Point> readArray(Tokenizer& tokens, size_t shapesPerCopy) const;
  /// Refuses a polygon of too few corners. Safe on any thread.
  std::vector<Box> polygonBoxes(const Tokenizer& tokens, std::span<const Point> corners,
                                Staircase staircase = Staircase::kOutside) const;

 private:
  IdVector<ViaId, Box> viaExtents_;
  mutable std::atomic<int64_t> expandedItems_ = 0;
};

/// Adds boxes on a layer, unless the layer is not part of the model.
void appendOnLayer(LayerId layer, std::span<const Box> boxes, std::vector<LayerBox>& shapes);

}  // namespace mikami
