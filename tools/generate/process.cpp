#include "tools/generate/process.hpp"

#include <fmt/format.h>

namespace mikami::generate {
namespace {

constexpr Coord kManufacturingGrid = 5;
/// How far a via's metal runs past its cut, along the pad.
constexpr Coord kViaOverhang = 30;
/// In wire widths. A bare via pad is shorter, so that stacked vias need a patch.
constexpr Coord kMinWireLength = 3;
/// In wire widths. Metal above this width, which power straps are, needs more spacing.
constexpr Coord kWideMetal = 3;
/// What line ends and cuts need beyond the plain spacing.
constexpr Coord kExtraSpacing = 20;
/// How far to each side a line end's spacing reaches.
constexpr Coord kEndOfLineWithin = 25;

std::string routingLayerText(const Metal& metal) {
  const double squareMicron = double{kUnitsPerMicron} * kUnitsPerMicron;
  return fmt::format(
      R"(LAYER {name}
  TYPE ROUTING ;
  DIRECTION {direction} ;
  PITCH {pitch} ;
  OFFSET {offset} ;
  WIDTH {width} ;
  AREA {area:.4f} ;
  SPACINGTABLE
    PARALLELRUNLENGTH 0 {wide}
    WIDTH 0 {width} {width}
    WIDTH {wide} {width} {wideSpacing} ;
  SPACING {endOfLine} ENDOFLINE {endOfLine} WITHIN {within} ;
END {name}

)",
      fmt::arg("name", metal.name),
      fmt::arg("direction", metal.isVertical ? "VERTICAL" : "HORIZONTAL"),
      fmt::arg("pitch", microns(metal.pitch)), fmt::arg("offset", microns(metal.pitch / 2)),
      fmt::arg("width", microns(metal.width)),
      fmt::arg("area", kMinWireLength * metal.width * metal.width / squareMicron),
      fmt::arg("wide", microns(kWideMetal * metal.width)),
      fmt::arg("wideSpacing", microns(2 * metal.width)),
      fmt::arg("endOfLine", microns(metal.width + kExtraSpacing)),
      fmt::arg("within", microns(kEndOfLineWithin)));
}

std::string cutLayerText(size_t below) {
  const Coord side = kMetals[below].width;
  return fmt::format("LAYER {0}\n  TYPE CUT ;\n  WIDTH {1} ;\n  SPACING {2} ;\nEND {0}\n\n",
                     cutLayerName(below), microns(side), microns(side + kExtraSpacing));
}

Box viaPad(const Metal& metal, Coord cutSide, bool isVertical) {
  const Coord along = std::max(metal.width, cutSide + 2 * kViaOverhang);
  return isVertical ? centred(metal.width, along) : centred(along, metal.width);
}

std::string viaText(size_t below, bool isBottomVertical) {
  const Metal& bottom = kMetals[below];
  const Metal& top = kMetals[below + 1];
  const Coord side = bottom.width;
  const std::string name = fmt::format("{}_{}{}", cutLayerName(below), isBottomVertical ? 'V' : 'H',
                                       top.isVertical ? 'V' : 'H');
  const auto shape = [](std::string_view layer, const Box& box) {
    return fmt::format("  LAYER {} ;\n    {}\n", layer, lefRect(box));
  };
  return fmt::format("VIA {0} DEFAULT\n{1}{2}{3}END {0}\n\n", name,
                     shape(bottom.name, viaPad(bottom, side, isBottomVertical)),
                     shape(cutLayerName(below), centred(side, side)),
                     shape(top.name, viaPad(top, side, top.isVertical)));
}

}  // namespace

std::string cutLayerName(size_t below) { return fmt::format("V{}", below + 1); }

std::string microns(Coord length) {
  return fmt::format("{:.3f}", static_cast<double>(length) / kUnitsPerMicron);
}

std::string lefRect(const Box& box) {
  return fmt::format("RECT {} {} {} {} ;", microns(box.xlo), microns(box.ylo), microns(box.xhi),
                     microns(box.yhi));
}

std::string technologyLefText() {
  std::string text = fmt::format(
      "# A made-up technology, written by mikami generate.\nVERSION 5.8 ;\n"
      "BUSBITCHARS \"[]\" ;\nDIVIDERCHAR \"/\" ;\n\n"
      "UNITS\n  DATABASE MICRONS {} ;\nEND UNITS\n\nMANUFACTURINGGRID {} ;\n\n",
      kUnitsPerMicron, microns(kManufacturingGrid));
  for (size_t level = 0; level < kMetals.size(); ++level) {
    if (level > 0) text += cutLayerText(level - 1);
    text += routingLayerText(kMetals[level]);
  }
  for (size_t below = 0; below + 1 < kMetals.size(); ++below) {
    text += viaText(below, kMetals[below].isVertical);
    // Pins are bars across M1's direction, and a pad that is turned with them fits inside.
    if (below == 0) text += viaText(below, !kMetals[below].isVertical);
  }
  text += fmt::format("SITE core\n  CLASS CORE ;\n  SIZE {} BY {} ;\nEND core\n\nEND LIBRARY\n",
                      microns(kSiteWidth), microns(kRowHeight));
  return text;
}

}  // namespace mikami::generate
