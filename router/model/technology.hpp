#pragma once

#include <string>
#include <vector>

#include "router/model/geometry.hpp"
#include "router/model/ids.hpp"
#include "router/rules/layer_rules.hpp"

namespace mikami {

struct LayerBox {
  LayerId layer = LayerId::kNone;
  Box box;

  friend constexpr bool operator==(const LayerBox&, const LayerBox&) = default;
};

/// A routing or cut layer. Layers of other types are not part of the model.
struct Layer {
  std::string name;
  bool isCut = false;
  bool isVertical = false;  ///< The preferred direction of wires.
  Coord width = 0;          ///< Of a default wire.
  Point pitch;              ///< Between vertical tracks (x) and horizontal tracks (y).
  Point offset;             ///< Of the first track, for a DEF without `TRACKS`.
  LayerRules rules;
};

/// Where a via is defined. The writer adds the generated ones that a routing uses to `VIAS`.
enum class ViaOrigin : uint8_t { kLef, kDef, kGenerated };

/// A via, with its shapes around the origin.
struct Via {
  std::string name;
  ViaOrigin origin = ViaOrigin::kLef;
  bool isDefault = false;
  LayerId bottom = LayerId::kNone;  ///< Its lowest routing layer.
  LayerId top = LayerId::kNone;     ///< Its highest routing layer.
  std::vector<LayerBox> shapes;
};

/// A `NONDEFAULTRULE`.
struct WireRule {
  struct OnLayer {
    Coord width = 0;    ///< The layer's own width where the rule names none.
    Coord spacing = 0;  ///< 0 where the rule names none.
  };
  std::string name;
  IdVector<LayerId, OnLayer> layers;  ///< One for each layer of the technology.
  std::vector<ViaId> vias;
};

/// A macro's `OBS` shape, or a routing blockage.
struct Obstruction {
  LayerId layer = LayerId::kNone;
  Box box;
  Coord spacing = -1;    ///< Its own `SPACING`; -1 if the layer's rules apply.
  Coord ruleWidth = -1;  ///< Its `DESIGNRULEWIDTH`; -1 if not given.
  /// Of the widest metal that it is part of; 0 unless that matters, and for a blockage.
  Coord mergedWidth = 0;
};

struct MacroPin {
  std::string name;
  bool isSupply = false;
  std::vector<LayerBox> shapes;  ///< Of all its ports.
  double gateArea = 0;           ///< For antenna rules, in square microns.
  double diffusionArea = 0;
};

/// A cell or block. Its shapes are relative to its lower left corner: `ORIGIN` is applied.
struct Macro {
  std::string name;
  Point size;
  std::vector<MacroPin> pins;
  std::vector<Obstruction> obstructions;
};

struct Technology {
  /// The least common multiple of the LEF's and the DEF's units, so that both are exact.
  int32_t unitsPerMicron = 0;
  Coord manufacturingGrid = 1;
  /// `USEMINSPACING OBS`: spacing rules take obstructions and blockages to have the least width.
  bool obstructionsAreNarrow = true;
  IdVector<LayerId, Layer> layers;  ///< From the bottom up.
  IdVector<ViaId, Via> vias;
  IdVector<WireRuleId, WireRule> wireRules;
  IdVector<MacroId, Macro> macros;
};

}  // namespace mikami
