#include "io/def/def_wiring.hpp"

#include <fmt/format.h>

#include "io/def/def_syntax.hpp"

namespace mikami::def {
namespace {

/// A width or an extension that the text does not give.
constexpr Coord kUnstated = -1;

void addVia(const Tokenizer& tokens, const Library& library, const PlacedVia& via, Wiring& wiring) {
  library.checkVia(tokens, via);
  wiring.vias.push_back(via);
}

/// Reads one path: a layer, then points, vias and patches up to the next `NEW` or clause.
class PathReader {
 public:
  PathReader(Tokenizer& tokens, const Library& library, Wiring& wiring)
      : tokens_(tokens), library_(library), wiring_(wiring), layer_(library.readLayer(tokens)) {}

  void readRegular() {
    isOffMetal_ = layer_ == LayerId::kNone || library_.tech.layers[layer_].isCut;
    while (!tokens_.sees("(")) {
      if (tokens_.accept("TAPER")) {
        if (!isOffMetal_) width_ = library_.tech.layers[layer_].width;
      } else if (tokens_.accept("TAPERRULE")) {
        const WireRule& rule = library_.tech.wireRules[library_.readWireRule(tokens_)];
        if (!isOffMetal_) width_ = rule.layers[layer_].width;
      } else if (tokens_.accept("STYLE")) {
        tokens_.fail("wires with a STYLE are not supported");
      } else if (tokens_.accept("MASK")) {
        tokens_.name();
      } else {
        tokens_.failExpected("'('");
      }
    }
    readSteps();
  }

  void readSpecial() {
    isSpecial_ = true;
    width_ = tokens_.length();
    skipShapeOptions(tokens_);
    readSteps();
  }

 private:
  void readSteps() {
    readPathPoint(std::nullopt);
    while (true) {
      if (tokens_.sees("(")) {
        readWire();
      } else if (tokens_.sees("NEW") || tokens_.sees(";") || tokens_.sees("+")) {
        return;
      } else if (tokens_.accept("MASK")) {
        tokens_.name();
      } else if (tokens_.accept("RECT")) {
        readPatch();
      } else if (tokens_.accept("VIRTUAL")) {
        readPathPoint(at_);
        continuesWire_ = false;
      } else if (tokens_.sees("-")) {
        tokens_.failExpected("';'");
      } else {
        readVia();
      }
    }
  }

  void readPathPoint(std::optional<Point> before) {
    tokens_.expect("(");
    at_ = readCoordinates(tokens_, before);
    extension_ = tokens_.sees(")") ? kUnstated : tokens_.length();
    tokens_.checkPlace(grown(Box{}, std::max(extension_, width_ / 2)), at_);
    tokens_.expect(")");
  }

  void readWire() {
    Wire wire{layer_, at_, at_, width_, extension_, kUnstated};
    readPathPoint(at_);
    wire.to = at_;
    wire.toExtension = extension_;
    if (wire.from.x != wire.to.x && wire.from.y != wire.to.y) {
      tokens_.fail("diagonal wires are not supported");
    }
    if (isSpecial_) {
      addSpecial(wire);
    } else if (isOffMetal_) {
      tokens_.fail("a wire in NETS must lie on a routing layer");
    } else {
      wiring_.wires.push_back(wire);
    }
  }

  /// A special wire ends flush with its points, but fills the corner where its path turns.
  void addSpecial(Wire wire) {
    wire.fromExtension = std::max(wire.fromExtension, 0);
    wire.toExtension = std::max(wire.toExtension, 0);
    const bool hasLength = wire.from != wire.to || wire.fromExtension + wire.toExtension > 0;
    if (!hasLength || width_ == 0 || layer_ == LayerId::kNone) return;
    if (continuesWire_) {
      Wire& before = wiring_.wires.back();
      if ((before.from.y == before.to.y) != (wire.from.y == wire.to.y)) {
        before.toExtension = std::max(before.toExtension, width_ / 2);
        wire.fromExtension = std::max(wire.fromExtension, width_ / 2);
      }
    }
    wiring_.wires.push_back(wire);
    continuesWire_ = true;
  }

  void readPatch() {
    tokens_.expect("(");
    const Point first{tokens_.coord(), tokens_.coord()};
    const Point second{tokens_.coord(), tokens_.coord()};
    tokens_.expect(")");
    appendOnLayer(layer_, std::array{tokens_.checkedMove(boxOf(first, second), at_)},
                  wiring_.patches);
  }

  /// The path goes on from the via's other layer.
  void readVia() {
    const ViaId id = library_.readVia(tokens_);
    const Via& via = library_.tech.vias[id];
    const Orientation orientation = acceptOrientation(tokens_).value_or(Orientation::kN);
    if (tokens_.accept("DO")) {
      for (const Point offset : library_.readArray(tokens_, via.shapes.size())) {
        addVia(tokens_, library_, {id, at_ + offset, orientation}, wiring_);
      }
    } else {
      addVia(tokens_, library_, {id, at_, orientation}, wiring_);
    }
    if (tokens_.sees("(") && !isOffMetal_ && layer_ != LayerId::kNone && layer_ != via.bottom &&
        layer_ != via.top) {
      tokens_.fail(fmt::format("via {} does not touch the layer of its path", shown(via.name)));
    }
    // A via with one metal layer leads down to a layer that the model does not have.
    const bool leavesMetal = via.bottom == via.top && layer_ == via.top;
    const LayerId other = layer_ == via.bottom ? via.top : via.bottom;
    layer_ = leavesMetal ? LayerId::kNone : other;
    isOffMetal_ = layer_ == LayerId::kNone;
    continuesWire_ = false;
    extension_ = kUnstated;
    if (!isSpecial_) width_ = kUnstated;  // A taper ends with its layer.
  }

  Tokenizer& tokens_;
  const Library& library_;
  Wiring& wiring_;
  LayerId layer_;
  bool isOffMetal_ = false;  ///< Only a via may follow.
  bool isSpecial_ = false;
  bool continuesWire_ = false;
  Coord width_ = kUnstated;
  Point at_;
  Coord extension_ = kUnstated;
};

void readSpecialVias(Tokenizer& tokens, const Library& library, Wiring& wiring) {
  const ViaId via = library.readVia(tokens);
  skipShapeOptions(tokens);
  const Orientation orientation = acceptOrientation(tokens).value_or(Orientation::kN);
  for (const Point at : readPoints(tokens)) addVia(tokens, library, {via, at, orientation}, wiring);
}

}  // namespace

void readRegularWiring(Tokenizer& tokens, const Library& library, Wiring& wiring) {
  if (tokens.sees("+") || tokens.sees(";")) return;
  do {
    PathReader(tokens, library, wiring).readRegular();
  } while (tokens.accept("NEW"));
}

void applyWireRule(const Technology& tech, WireRuleId rule, Wiring& wiring) {
  for (Wire& wire : wiring.wires) {
    if (wire.width == kUnstated) {
      wire.width = rule == WireRuleId::kNone ? tech.layers[wire.layer].width
                                             : tech.wireRules[rule].layers[wire.layer].width;
    }
    if (wire.fromExtension == kUnstated) wire.fromExtension = wire.width / 2;
    if (wire.toExtension == kUnstated) wire.toExtension = wire.width / 2;
  }
}

bool readSpecialWiring(Tokenizer& tokens, const Library& library, Wiring& wiring) {
  if (isAnyOf(tokens.peek(), {"ROUTED", "FIXED", "COVER", "SHIELD"})) {
    if (isKeyword(tokens.next(), "SHIELD")) tokens.name();
    if (tokens.sees("+") || tokens.sees(";")) return true;  // The status of the figures after it.
    do {
      PathReader(tokens, library, wiring).readSpecial();
    } while (tokens.accept("NEW"));
  } else if (tokens.accept("VIA")) {
    readSpecialVias(tokens, library, wiring);
  } else {
    return acceptLayerFigure(tokens, library, wiring.patches);
  }
  return true;
}

}  // namespace mikami::def
