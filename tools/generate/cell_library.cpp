#include "tools/generate/cell_library.hpp"

#include <fmt/format.h>

#include <vector>

#include "tools/generate/process.hpp"

namespace mikami::generate {
namespace {

constexpr Coord kBarWidth = kMetals[0].width;
// A cell's heights, from the lower rail up. Each leaves a line end's spacing to the next.
constexpr Coord kStripBottom = 260;  // Wiring inside the cell runs under its inputs.
constexpr Coord kInputBottom = 460;
constexpr Coord kInputTop = 1340;
constexpr Coord kOutputTop = 1540;  // The output bends over its neighbour.
/// Neighbouring inputs are shortened by this at opposite ends, so that they meet different tracks.
constexpr Coord kInputStagger = 200;

/// Vertical metal under the M2 track of a site.
Box bar(Coord site, Coord bottom, Coord top) {
  const Coord left = site * kSiteWidth + (kSiteWidth - kBarWidth) / 2;
  return {left, bottom, left + kBarWidth, top};
}

std::string shapesText(const Metal& metal, const std::vector<Box>& boxes) {
  if (boxes.empty()) return "";
  std::string text = fmt::format("      LAYER {} ;\n", metal.name);
  for (const Box& box : boxes) text += fmt::format("        {}\n", lefRect(box));
  return text;
}

std::string pinText(std::string_view name, std::string_view direction, std::string_view use,
                    const std::vector<Box>& boxes) {
  return fmt::format(
      "  PIN {0}\n    DIRECTION {1} ;\n    USE {2} ;\n    PORT\n{3}    END\n  END {0}\n", name,
      direction, use, shapesText(kMetals[0], boxes));
}

std::string signalPinText(const CellType& type, Coord site) {
  const std::string_view name = type.sites.substr(site, 1);
  if (name[0] == kOutputPin) {
    const Box stem = bar(site, kStripBottom, kOutputTop);
    const Box bend = {stem.xlo - kSiteWidth, stem.yhi - kBarWidth, stem.xhi, stem.yhi};
    return pinText(name, "OUTPUT", "SIGNAL", {stem, bend});
  }
  const Box box = site % 2 == 0 ? bar(site, kInputBottom, kInputTop - kInputStagger)
                                : bar(site, kInputBottom + kInputStagger, kInputTop);
  return pinText(name, "INPUT", name[0] == kClockPin ? "CLOCK" : "SIGNAL", {box});
}

std::string obstructionsText(const CellType& type) {
  const auto output = static_cast<Coord>(type.sites.size()) - 1;
  if (output < 2) return "";  // An inverter has no wiring inside.
  const Coord stripTop = kStripBottom + kBarWidth;
  std::vector<Box> lower = {
      hull(bar(0, kStripBottom, stripTop), bar(output - 1, kStripBottom, stripTop))};
  std::vector<Box> upper;
  for (Coord site = 0; site < output; ++site) {
    const char mark = type.sites[site];
    if (mark == '#' || mark == '=') lower.push_back(bar(site, kStripBottom, kInputTop));
    if (mark == '=') upper.push_back(bar(site, kInputBottom, kInputTop));
  }
  return fmt::format("  OBS\n{}{}  END\n", shapesText(kMetals[0], lower),
                     shapesText(kMetals[1], upper));
}

std::string macroText(const CellType& type) {
  const auto sites = static_cast<Coord>(type.sites.size());
  const Coord width = sites * kSiteWidth;
  std::string text = fmt::format(
      "MACRO {}\n  CLASS CORE ;\n  ORIGIN 0 0 ;\n  SIZE {} BY {} ;\n  SYMMETRY X Y ;\n"
      "  SITE core ;\n",
      type.name, microns(width), microns(kRowHeight));
  for (Coord site = 0; site < sites; ++site) {
    if (isPin(type.sites[site])) text += signalPinText(type, site);
  }
  const Box rail = {0, -kRailWidth / 2, width, kRailWidth / 2};
  text += pinText("VDD", "INOUT", "POWER", {moved(rail, {0, kRowHeight})});
  text += pinText("VSS", "INOUT", "GROUND", {rail});
  return text + obstructionsText(type) + fmt::format("END {}\n\n", type.name);
}

}  // namespace

std::string cellLibraryLefText() {
  std::string text =
      "# Made-up cells, written by mikami generate.\nVERSION 5.8 ;\n"
      "BUSBITCHARS \"[]\" ;\nDIVIDERCHAR \"/\" ;\n\n";
  for (const CellType& type : kLogicCells) text += macroText(type);
  return text + macroText(kClockBuffer) + "END LIBRARY\n";
}

}  // namespace mikami::generate
