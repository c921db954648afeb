#include <fmt/format.h>

#include <optional>

#include "io/lef/lef_blocks.hpp"
#include "io/lef/lef_syntax.hpp"
#include "router/model/shapes.hpp"

namespace mikami::lef {
namespace {

/// Reads the body of a `PORT` or an `OBS`, which have one syntax.
class GeometryReader {
 public:
  GeometryReader(Tokenizer& tokens, Library& library, Staircase staircase,
                 std::vector<Obstruction>& shapes)
      : tokens_(tokens), library_(library), staircase_(staircase), shapes_(shapes) {}

  void read() {
    while (!tokens_.accept("END")) {
      if (tokens_.accept("LAYER")) {
        readLayer();
      } else if (tokens_.accept("WIDTH")) {
        pathWidth_ = tokens_.length();
      } else if (tokens_.accept("CLASS")) {
        tokens_.name();
      } else if (isAnyOf(tokens_.peek(), {"RECT", "POLYGON", "PATH", "VIA"})) {
        readFigure();
      } else if (!tokens_.sees(";")) {
        tokens_.failExpected("LAYER, RECT, POLYGON, PATH, VIA or END");
      }
      tokens_.expect(";");
    }
  }

 private:
  void readLayer() {
    const std::string_view name = tokens_.name();
    const int32_t index = library_.layerNames.find(name);
    if (index == NameTable::kAbsent) {
      if (library_.tech.layers.empty()) {
        tokens_.fail(fmt::format("unknown layer {}; give the technology LEF first", shown(name)));
      }
      library_.warnings.add(
          tokens_.file(), name,
          fmt::format("unknown layer {}; the macros' shapes on it are left out", shown(name)));
    }
    hasLayer_ = true;
    style_ = {};
    style_.layer = index < 0 ? LayerId::kNone : static_cast<LayerId>(index);
    pathWidth_ = index < 0 ? 0 : library_.tech.layers[style_.layer].width;
    while (!tokens_.sees(";")) {
      if (tokens_.accept("SPACING")) {
        style_.spacing = tokens_.length();
      } else if (tokens_.accept("DESIGNRULEWIDTH")) {
        style_.ruleWidth = tokens_.length();
      } else if (!tokens_.accept("EXCEPTPGNET")) {
        tokens_.failExpected("';'");
      }
    }
  }

  void readFigure() {
    const std::string_view kind = tokens_.next();
    if (!hasLayer_ && !isKeyword(kind, "VIA")) tokens_.fail("a shape needs a LAYER before it");
    skipMask(tokens_);
    tokens_.accept("ITERATE");
    skipMask(tokens_);
    const size_t first = shapes_.size();
    if (isKeyword(kind, "RECT")) {
      add(readBox(tokens_));
    } else if (isKeyword(kind, "POLYGON")) {
      for (const Box& box : library_.polygonBoxes(tokens_, readPoints(tokens_), staircase_)) {
        add(box);
      }
    } else if (isKeyword(kind, "PATH")) {
      readPath();
    } else {
      readPlacedVia();
    }
    if (tokens_.accept("DO")) repeatFrom(first);
  }

  void readPath() {
    std::vector<Point> points = readPoints(tokens_);
    if (points.size() == 1) points.push_back(points.front());
    const Coord half = pathWidth_ / 2;
    for (size_t i = 1; i < points.size(); ++i) {
      if (boxOf(points[i - 1], points[i]).width() != 0) {
        tokens_.fail("a diagonal PATH is not supported");
      }
      add(boxOf(Wire{style_.layer, points[i - 1], points[i], pathWidth_, half, half}));
    }
  }

  void readPlacedVia() {
    const Point at = readPoint(tokens_);
    const Via& via = library_.tech.vias[library_.readVia(tokens_)];
    library_.countExpansion(tokens_, std::ssize(via.shapes));
    for (const LayerBox& shape : via.shapes) {
      shapes_.push_back({shape.layer, tokens_.checkedMove(shape.box, at)});
    }
  }

  void repeatFrom(size_t first) {
    const std::vector<Obstruction> figure(shapes_.begin() + static_cast<std::ptrdiff_t>(first),
                                          shapes_.end());
    shapes_.resize(first);
    for (const Point offset : library_.readArray(tokens_, figure.size())) {
      for (Obstruction shape : figure) {
        shape.box = tokens_.checkedMove(shape.box, offset);
        shapes_.push_back(shape);
      }
    }
  }

  void add(const Box& box) {
    style_.box = box;
    if (style_.layer != LayerId::kNone) shapes_.push_back(style_);
  }

  Tokenizer& tokens_;
  Library& library_;
  Staircase staircase_;
  std::vector<Obstruction>& shapes_;
  bool hasLayer_ = false;
  Obstruction style_;  ///< What the last `LAYER` statement says of the shapes after it.
  Coord pathWidth_ = 0;
};

/// A pin that the macro has named before gains the ports.
void readPin(Tokenizer& tokens, Library& library, NameTable& pinNames, Macro& macro,
             std::vector<int32_t>& outputs) {
  const std::string_view name = tokens.name();
  const auto index = pinNames.insert(name, static_cast<int32_t>(macro.pins.size()));
  if (index == std::ssize(macro.pins)) macro.pins.emplace_back().name = name;
  MacroPin& pin = macro.pins[index];
  std::vector<Obstruction> shapes;
  while (!tokens.accept("END")) {
    if (tokens.accept("PORT")) {
      GeometryReader(tokens, library, Staircase::kInside, shapes).read();
    } else if (tokens.accept("USE")) {
      pin.isSupply = isAnyOf(tokens.name(), {"POWER", "GROUND"});
      tokens.expect(";");
    } else if (tokens.accept("DIRECTION")) {
      if (tokens.sees("OUTPUT")) outputs.push_back(index);
      skipStatement(tokens);
    } else if (tokens.accept("ANTENNAGATEAREA")) {
      // A pin may give its areas layer by layer; those of its top layer are the whole.
      pin.gateArea = std::max(pin.gateArea, tokens.number());
      tokens.skipStatement();
    } else if (tokens.accept("ANTENNADIFFAREA")) {
      pin.diffusionArea = std::max(pin.diffusionArea, tokens.number());
      tokens.skipStatement();
    } else {
      skipStatement(tokens);
    }
  }
  readEndName(tokens, name);
  for (const Obstruction& shape : shapes) pin.shapes.push_back({shape.layer, shape.box});
}

void applyOrigin(const Tokenizer& tokens, Point origin, Macro& macro) {
  for (MacroPin& pin : macro.pins) {
    for (LayerBox& shape : pin.shapes) shape.box = tokens.checkedMove(shape.box, origin);
  }
  for (Obstruction& shape : macro.obstructions) shape.box = tokens.checkedMove(shape.box, origin);
}

/// Nothing if it has no `SIZE`.
std::optional<Macro> readMacroBody(Tokenizer& tokens, Library& library, std::string_view name,
                                   std::vector<int32_t>& outputs) {
  Macro macro;
  macro.name = name;
  NameTable pinNames;
  Point origin;
  std::optional<Point> size;
  while (!tokens.accept("END")) {
    if (tokens.accept("PIN")) {
      readPin(tokens, library, pinNames, macro, outputs);
    } else if (tokens.accept("OBS")) {
      GeometryReader(tokens, library, Staircase::kOutside, macro.obstructions).read();
    } else if (tokens.accept("ORIGIN")) {
      origin = readPoint(tokens);
      tokens.expect(";");
    } else if (tokens.accept("SIZE")) {
      const Coord width = tokens.length();
      tokens.expect("BY");
      size = {width, tokens.length()};
      tokens.expect(";");
    } else if (tokens.accept("DENSITY")) {
      while (!tokens.accept("END")) tokens.skipStatement();
    } else if (tokens.accept("TIMING")) {
      skipBlock(tokens, "TIMING");
    } else {
      skipStatement(tokens);
    }
  }
  readEndName(tokens, name);
  if (!size) return std::nullopt;
  macro.size = *size;
  applyOrigin(tokens, origin, macro);
  return macro;
}

}  // namespace

void readMacro(Tokenizer& tokens, Library& library) {
  const std::string_view name = tokens.name();
  std::vector<int32_t> outputs;
  std::optional<Macro> macro = readMacroBody(tokens, library, name, outputs);
  auto& macros = library.tech.macros;
  const int32_t index = macro ? macros.count() : Library::kMacroWithoutSize;
  if (library.macroNames.insert(name, index) == index) {
    if (!macro) return;
    const MacroId id = macros.add(std::move(*macro));
    for (const int32_t pin : outputs) library.electrical.outputPins.emplace(id, pin);
  } else {
    library.warnRedefined(tokens.file(), "macro", name);
  }
}

}  // namespace mikami::lef
