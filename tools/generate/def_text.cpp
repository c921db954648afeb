#include "tools/generate/def_text.hpp"

#include <fmt/format.h>

#include "tools/generate/power_grid.hpp"
#include "tools/generate/process.hpp"

namespace mikami::generate {
namespace {

/// Between the core and the die's edge. A multiple of every pitch, so that tracks meet all cells
/// as they would in a core at the origin.
constexpr Coord kMargin = kRowHeight;
/// How far an IO pin reaches into the die: enough for the least area.
constexpr Coord kPortLength = 400;
constexpr size_t kPinsPerLine = 8;

/// Odd rows lie upside down, so that neighbours share a rail.
std::string_view orientationOf(int32_t row, bool isMirrored) {
  if (row % 2 == 0) return isMirrored ? "FN" : "N";
  return isMirrored ? "S" : "FS";
}

std::string rowsText(const Netlist& netlist) {
  std::string text;
  for (int32_t row = 0; row < netlist.rows; ++row) {
    text += fmt::format("ROW row{} core {} {} {} DO {} BY 1 STEP {} 0 ;\n", row, kMargin,
                        kMargin + row * kRowHeight, orientationOf(row, false), netlist.sitesPerRow,
                        kSiteWidth);
  }
  return text + "\n";
}

/// Each layer has its own tracks, and across them those of the layer below (for M1, above).
std::string tracksText(const Box& die) {
  std::string text;
  for (size_t level = 0; level < kMetals.size(); ++level) {
    for (const Metal& like : {kMetals[level], kMetals[level == 0 ? 1 : level - 1]}) {
      const Coord extent = like.isVertical ? die.dx() : die.dy();
      text += fmt::format("TRACKS {} {} DO {} STEP {} LAYER {} ;\n", like.isVertical ? 'X' : 'Y',
                          like.pitch / 2, extent / like.pitch, like.pitch, kMetals[level].name);
    }
  }
  return text + "\n";
}

std::string componentsText(const Netlist& netlist) {
  std::string text = fmt::format("COMPONENTS {} ;\n", netlist.cells.size());
  for (size_t index = 0; index < netlist.cells.size(); ++index) {
    const Cell& cell = netlist.cells[index];
    text += fmt::format("  - u{} {} + PLACED ( {} {} ) {} ;\n", index, cell.type->name,
                        kMargin + cell.site * kSiteWidth, kMargin + cell.row * kRowHeight,
                        orientationOf(cell.row, cell.isMirrored));
  }
  return text + "END COMPONENTS\n\n";
}

/// A port is the end of a track of M2 or M3, whichever runs towards its side.
std::string portText(const Port& port, size_t index, const Box& die) {
  const bool isVertical = port.side == Side::kBottom || port.side == Side::kTop;
  const Metal& metal = kMetals[isVertical ? 1 : 2];
  const Coord along = (kMargin + port.along) / metal.pitch * metal.pitch + metal.pitch / 2;
  Point at = isVertical ? Point{along, kPortLength / 2} : Point{kPortLength / 2, along};
  if (port.side == Side::kRight) at.x = die.xhi - at.x;
  if (port.side == Side::kTop) at.y = die.yhi - at.y;
  const Box box =
      isVertical ? centred(metal.width, kPortLength) : centred(kPortLength, metal.width);
  return fmt::format(
      "  - io[{}] + NET n{} + DIRECTION {} + USE SIGNAL\n"
      "    + LAYER {} ( {} {} ) ( {} {} ) + PLACED ( {} {} ) N ;\n",
      index, port.net, port.isInput ? "INPUT" : "OUTPUT", metal.name, box.xlo, box.ylo, box.xhi,
      box.yhi, at.x, at.y);
}

std::string portsText(const Netlist& netlist, const Box& die) {
  std::string text = fmt::format("PINS {} ;\n", netlist.ports.size());
  for (size_t index = 0; index < netlist.ports.size(); ++index) {
    text += portText(netlist.ports[index], index, die);
  }
  return text + "END PINS\n\n";
}

std::string netsText(const Netlist& netlist) {
  std::vector<std::string> portsOfNet(netlist.nets.size());
  for (size_t index = 0; index < netlist.ports.size(); ++index) {
    portsOfNet[netlist.ports[index].net] += fmt::format(" ( PIN io[{}] )", index);
  }
  std::string text = fmt::format("NETS {} ;\n", netlist.nets.size());
  for (size_t net = 0; net < netlist.nets.size(); ++net) {
    text += fmt::format("  - n{}{}", net, portsOfNet[net]);
    const std::vector<CellPin>& pins = netlist.nets[net];
    for (size_t index = 0; index < pins.size(); ++index) {
      if (index > 0 && index % kPinsPerLine == 0) text += "\n   ";
      text += fmt::format(" ( u{} {} )", pins[index].cell, pins[index].name);
    }
    text += " + USE SIGNAL ;\n";
  }
  return text + "END NETS\n\n";
}

}  // namespace

std::string defText(const Netlist& netlist) {
  const Box core = moved({0, 0, netlist.sitesPerRow * kSiteWidth, netlist.rows * kRowHeight},
                         {kMargin, kMargin});
  const Box die = grown(core, kMargin);
  return fmt::format(
             "# Written by mikami generate.\nVERSION 5.8 ;\nDIVIDERCHAR \"/\" ;\n"
             "BUSBITCHARS \"[]\" ;\nDESIGN generated ;\nUNITS DISTANCE MICRONS {} ;\n"
             "DIEAREA ( 0 0 ) ( {} {} ) ;\n\n",
             kUnitsPerMicron, die.xhi, die.yhi) +
         rowsText(netlist) + tracksText(die) + powerViasText() + componentsText(netlist) +
         portsText(netlist, die) + powerNetsText(core) + netsText(netlist) + "END DESIGN\n";
}

}  // namespace mikami::generate
