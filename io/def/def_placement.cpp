// Components and IO pins.
#include <fmt/format.h>

#include "io/def/def_sections.hpp"
#include "io/def/def_syntax.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami::def {
namespace {

bool acceptPlacement(Tokenizer& tokens) {
  return tokens.accept("PLACED") || tokens.accept("FIXED") || tokens.accept("COVER");
}

/// The box around all of a macro's shapes, which may reach past its outline.
Box extentOf(const Macro& macro) {
  Box extent = boxOf({}, macro.size);
  for (const MacroPin& pin : macro.pins) {
    for (const LayerBox& shape : pin.shapes) extent = hull(extent, shape.box);
  }
  for (const Obstruction& shape : macro.obstructions) extent = hull(extent, shape.box);
  return extent;
}

void readComponent(Tokenizer tokens, const Library& library, const IdVector<MacroId, Box>& extents,
                   Instance& instance) {
  const std::string_view name = tokens.name();
  instance.name = name;
  instance.macro = library.readMacro(tokens);
  bool isPlaced = false;
  while (nextClause(tokens)) {
    if (acceptPlacement(tokens)) {
      instance.at = readPoint(tokens);
      instance.orientation = readOrientation(tokens);
      isPlaced = true;
    } else if (tokens.accept("UNPLACED")) {
      isPlaced = false;
      break;
    } else {
      skipClause(tokens);
    }
  }
  if (!isPlaced) tokens.file().fail(name, fmt::format("component {} is not placed", shown(name)));
  const Box turned = placed(extents[instance.macro], library.tech.macros[instance.macro],
                            instance.orientation, {});
  tokens.checkPlace(turned, instance.at);
}

void nameComponents(Context& context) {
  const std::vector<size_t>& offsets = context.outline.components;
  RawVector<std::string_view> names(offsets.size());
  shareOut(std::ssize(offsets), kEntriesPerTask,
           [&](int, int32_t i) { names[i] = context.entryAt(offsets[i]).name(); });
  context.instanceNames.reserve(names.size());
  for (int32_t i = 0; i < std::ssize(names); ++i) {
    if (i + NameTable::kBatch < names.size())
      context.instanceNames.prefetch(names[i + NameTable::kBatch]);
    if (context.instanceNames.insert(names[i], i) != i) {
      context.file.fail(names[i], fmt::format("component {} is defined twice", shown(names[i])));
    }
  }
}

/// Reads the clauses of one entry of `PINS`. A pin without `+ PORT` has one port.
class IoPinReader {
 public:
  IoPinReader(Tokenizer& tokens, const Library& library, IoPinEntry& entry, IoPin& pin)
      : tokens_(tokens), library_(library), entry_(entry), pin_(pin) {}

  void read() {
    while (nextClause(tokens_)) {
      if (tokens_.accept("NET")) {
        readNetName();
      } else if (tokens_.accept("SPECIAL")) {
        entry_.isSpecial = true;
      } else if (tokens_.accept("PORT")) {
        closePort();
      } else if (tokens_.sees("LAYER") || tokens_.sees("POLYGON")) {
        readShape();
      } else if (tokens_.accept("VIA")) {
        readVia();
      } else if (acceptPlacement(tokens_)) {
        at_ = readPoint(tokens_);
        orientation_ = readOrientation(tokens_);
      } else {
        skipClause(tokens_);
      }
    }
    closePort();
  }

 private:
  void readNetName() {
    const std::string_view name = tokens_.name();
    if (!entry_.netName.empty() && entry_.netName != name) {
      tokens_.fail(fmt::format("IO pin {} is given for two nets", shown(entry_.name)));
    }
    entry_.netName = name;
  }

  void readShape() {
    const bool isPolygon = isKeyword(tokens_.next(), "POLYGON");
    const LayerId layer = library_.readLayer(tokens_);
    while (tokens_.accept("MASK") || tokens_.accept("SPACING") ||
           tokens_.accept("DESIGNRULEWIDTH")) {
      tokens_.name();
    }
    appendOnLayer(layer, readFigure(tokens_, library_, isPolygon, Staircase::kInside), port_);
  }

  void readVia() {
    const Via& via = library_.tech.vias[library_.readVia(tokens_)];
    skipShapeOptions(tokens_);
    const Point at = readPoint(tokens_);
    library_.countExpansion(tokens_, std::ssize(via.shapes));
    for (const LayerBox& shape : via.shapes) {
      port_.push_back({shape.layer, tokens_.checkedMove(shape.box, at)});
    }
  }

  void closePort() {
    if (at_) {
      for (const LayerBox& shape : port_) {
        pin_.shapes.push_back(
            {shape.layer, tokens_.checkedMove(oriented(shape.box, orientation_), *at_)});
      }
    } else if (!port_.empty()) {
      entry_.isUnplaced = true;
    }
    port_.clear();
    at_.reset();
  }

  Tokenizer& tokens_;
  const Library& library_;
  IoPinEntry& entry_;
  IoPin& pin_;
  std::vector<LayerBox> port_;
  std::optional<Point> at_;
  Orientation orientation_ = Orientation::kN;
};

}  // namespace

void readComponents(Context& context) {
  IdVector<MacroId, Box> extents;
  for (const Macro& macro : context.library.tech.macros) extents.add(extentOf(macro));

  const std::vector<size_t>& offsets = context.outline.components;
  auto& instances = context.design.instances;
  const auto readAll = [&] {
    resizeLarge(instances, offsets.size());
    shareOut(std::ssize(offsets), kEntriesPerTask, [&](int, int32_t i) {
      readComponent(context.entryAt(offsets[i]), context.library, extents,
                    instances[InstanceId{i}]);
    });
  };
  sideBySide(readAll, [&] { nameComponents(context); });
}

void readIoPins(Context& context) {
  std::vector<IoPin>& pins = context.design.ioPins;
  for (const size_t offset : context.outline.pins) {
    Tokenizer tokens = context.entryAt(offset);
    const std::string_view name = tokens.name();
    // A second entry of one name adds ports.
    const int32_t index = context.ioPinNames.insert(name, static_cast<int32_t>(pins.size()));
    if (index == std::ssize(pins)) {
      pins.emplace_back().name = name;
      context.ioPinEntries.emplace_back().name = name;
    }
    IoPinReader(tokens, context.library, context.ioPinEntries[index], pins[index]).read();
  }
}

}  // namespace mikami::def
