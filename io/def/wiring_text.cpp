#include "io/def/wiring_text.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "io/def/def_syntax.hpp"

namespace mikami {
namespace {

/// Appends a space and the length in the DEF's units.
void appendLength(Coord length, Coord defUnit, std::string& text) {
  if (length % defUnit != 0) {
    throw std::logic_error(fmt::format("{} is not a multiple of the DEF unit {}", length, defUnit));
  }
  const fmt::format_int digits(length / defUnit);
  text += ' ';
  text.append(digits.data(), digits.size());
}

void appendPoint(Point point, Coord defUnit, std::string& text) {
  text += " (";
  appendLength(point.x, defUnit, text);
  appendLength(point.y, defUnit, text);
  text += " )";
}

class PathWriter {
 public:
  PathWriter(const Design& design, NetId net, std::string_view newline, std::string& text)
      : tech_(design.tech),
        unit_(design.defUnit),
        rule_(design.nets[net].rule),
        newline_(newline),
        text_(text) {}

  void add(const Wire& wire) {
    startPath(wire.layer);
    addTaper(wire);
    text_ += " (";
    addLength(wire.from.x);
    addLength(wire.from.y);
    closeWirePoint(wire, wire.fromExtension);
    text_ += " (";
    addLengthOrRepeat(wire.to.x, wire.from.x);
    addLengthOrRepeat(wire.to.y, wire.from.y);
    closeWirePoint(wire, wire.toExtension);
  }

  void add(const PlacedVia& placedVia) {
    const Via& via = tech_.vias[placedVia.via];
    startPath(via.bottom);
    appendPoint(placedVia.at, unit_, text_);
    text_ += ' ';
    text_ += via.name;
    if (placedVia.orientation != Orientation::kN) {
      text_ += ' ';
      text_ += def::kOrientationNames[static_cast<size_t>(placedVia.orientation)];
    }
  }

  /// Anchored at its centre, which lies on the wire that it repairs.
  void add(const LayerBox& patch) {
    const Point centre = patch.box.centre();
    const Point anchor = centre - Point{centre.x % unit_, centre.y % unit_};
    const Box box = moved(patch.box, Point{} - anchor);
    startPath(patch.layer);
    appendPoint(anchor, unit_, text_);
    text_ += " RECT (";
    for (const Coord side : {box.xlo, box.ylo, box.xhi, box.yhi}) addLength(side);
    text_ += " )";
  }

 private:
  void startPath(LayerId layer) {
    text_ += newline_;
    text_ += isFirst_ ? "      + ROUTED " : "      NEW ";
    text_ += tech_.layers[layer].name;
    isFirst_ = false;
  }

  void addTaper(const Wire& wire) {
    const auto fits = [&](const WireRule& rule) {
      return rule.layers[wire.layer].width == wire.width;
    };
    if (rule_ != WireRuleId::kNone && fits(tech_.wireRules[rule_])) return;
    if (wire.width == tech_.layers[wire.layer].width) {
      if (rule_ != WireRuleId::kNone) text_ += " TAPER";
      return;
    }
    const auto other = std::ranges::find_if(tech_.wireRules, fits);
    if (other == tech_.wireRules.end()) {
      throw std::logic_error(fmt::format("no rule gives a wire on {} the width {}",
                                         tech_.layers[wire.layer].name, wire.width));
    }
    text_ += " TAPERRULE ";
    text_ += other->name;
  }

  void addLength(Coord length) { appendLength(length, unit_, text_); }

  void addLengthOrRepeat(Coord length, Coord before) {
    if (length == before) {
      text_ += " *";
    } else {
      addLength(length);
    }
  }

  void closeWirePoint(const Wire& wire, Coord extension) {
    if (extension != wire.width / 2) addLength(extension);
    text_ += " )";
  }

  const Technology& tech_;
  Coord unit_;
  WireRuleId rule_;
  std::string_view newline_;
  std::string& text_;
  bool isFirst_ = true;
};

}  // namespace

void appendWiringText(const Design& design, NetId net, const Wiring& wiring,
                      std::string_view newline, std::string& text) {
  PathWriter writer(design, net, newline, text);
  for (const Wire& wire : wiring.wires) writer.add(wire);
  for (const PlacedVia& via : wiring.vias) writer.add(via);
  for (const LayerBox& patch : wiring.patches) writer.add(patch);
}

void appendViaText(const Design& design, const Via& via, std::string_view newline,
                   std::string& text) {
  text += "    - " + via.name;
  for (const LayerBox& shape : via.shapes) {
    text += newline;
    text += "      + RECT " + design.tech.layers[shape.layer].name;
    appendPoint(shape.box.low(), design.defUnit, text);
    appendPoint(shape.box.high(), design.defUnit, text);
  }
  text += " ;";
  text += newline;
}

}  // namespace mikami
