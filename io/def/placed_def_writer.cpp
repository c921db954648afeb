#include "io/def/placed_def_writer.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "io/def/def_syntax.hpp"
#include "io/def/wiring_text.hpp"
#include "router/model/shapes.hpp"

namespace mikami {
namespace {

class PlacedDefWriter {
 public:
  explicit PlacedDefWriter(const Design& design) : design_(design), tech_(design.tech) {}

  std::string write() && {
    print("VERSION 5.8 ;\nDIVIDERCHAR \"/\" ;\nBUSBITCHARS \"[]\" ;\nDESIGN {} ;\n", design_.name);
    print("UNITS DISTANCE MICRONS {} ;\nDIEAREA {} ;\n", inUnits(tech_.unitsPerMicron),
          text(design_.die));
    for (const TrackPattern& t : design_.tracks) {
      print("TRACKS {} {} DO {} STEP {} LAYER {} ;\n", t.isVertical ? 'X' : 'Y', inUnits(t.start),
            t.count, inUnits(t.step), tech_.layers[t.layer].name);
    }
    const auto always = [](const auto&) { return true; };
    section(
        "VIAS", tech_.vias, [](const Via& via) { return via.origin == ViaOrigin::kDef; },
        [this](const Via& via) { appendViaText(design_, via, "\n", text_); });
    section("COMPONENTS", design_.instances, always, [this](const Instance& c) { add(c); });
    section(
        "PINS", design_.ioPins, [](const IoPin& pin) { return pin.net != NetId::kNone; },
        [this](const IoPin& pin) { add(pin); });
    section("BLOCKAGES", design_.blockages, always, [this](const Obstruction& o) { add(o); });
    section(
        "SPECIALNETS", design_.nets,
        [](const Net& net) { return !net.specialWiring.empty() || !net.specialPins.empty(); },
        [this](const Net& net) { addSpecial(net); });
    section(
        "NETS", design_.nets,
        [](const Net& net) {
          return !net.name.empty() && (!net.pins.empty() || net.specialWiring.empty());
        },
        [this](const Net& net) { add(net); });
    return std::move(text_ += "END DESIGN\n");
  }

 private:
  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
  }

  template <class Items, class Wanted, class Add>
  void section(std::string_view name, const Items& items, Wanted isWanted, Add addEntry) {
    const auto count = std::ranges::count_if(items, isWanted);
    if (count == 0) return;
    print("{} {} ;\n", name, count);
    for (const auto& item : items) {
      if (isWanted(item)) addEntry(item);
    }
    print("END {}\n", name);
  }

  [[nodiscard]] Coord inUnits(Coord length) const { return length / design_.defUnit; }
  [[nodiscard]] std::string text(Point p) const {
    return fmt::format("( {} {} )", inUnits(p.x), inUnits(p.y));
  }
  [[nodiscard]] std::string text(const Box& b) const {
    return text(b.low()) + ' ' + text(b.high());
  }
  [[nodiscard]] static std::string_view text(Orientation orientation) {
    return def::kOrientationNames[static_cast<size_t>(orientation)];
  }
  [[nodiscard]] const std::string& nameOfPin(PinRef pin) const {
    if (pin.instance == InstanceId::kNone) return design_.ioPins[pin.pin].name;
    return tech_.macros[design_.instances[pin.instance].macro].pins[pin.pin].name;
  }

  void add(const Instance& cell) {
    print("  - {} {} + PLACED {} {} ;\n", cell.name, tech_.macros[cell.macro].name, text(cell.at),
          text(cell.orientation));
  }

  void add(const IoPin& pin) {
    print("  - {} + NET {}", pin.name, design_.nets[pin.net].name);
    for (const auto& [layer, box] : pin.shapes) {
      print("\n    + PORT + LAYER {} {} + PLACED {} N", tech_.layers[layer].name,
            text(Box{0, 0, box.dx(), box.dy()}), text(box.low()));
    }
    text_ += " ;\n";
  }

  void add(const Obstruction& blockage) {
    print("  - LAYER {}", tech_.layers[blockage.layer].name);
    if (blockage.spacing >= 0) print(" + SPACING {}", inUnits(blockage.spacing));
    if (blockage.ruleWidth >= 0) print(" + DESIGNRULEWIDTH {}", inUnits(blockage.ruleWidth));
    print(" RECT {} ;\n", text(blockage.box));
  }

  void add(const Net& net) {
    print("  - {}", net.name);
    for (const PinRef pin : net.pins) {
      const bool isIo = pin.instance == InstanceId::kNone;
      print("\n    ( {} {} )", isIo ? "PIN" : design_.instances[pin.instance].name, nameOfPin(pin));
    }
    text_ += " ;\n";
  }

  /// Its cell pins are given by their names alone, as `( * VDD )`.
  void addSpecial(const Net& net) {
    print("  - {}", net.name);
    std::set<std::string_view> names;
    for (const PinRef pin : net.specialPins) {
      if (pin.instance != InstanceId::kNone) names.insert(nameOfPin(pin));
    }
    for (const std::string_view name : names) print(" ( * {} )", name);
    std::string_view keyword = "+ ROUTED";
    const auto startPath = [&](LayerId layer, Coord width) {
      print("\n    {} {} {}", std::exchange(keyword, "NEW"), tech_.layers[layer].name,
            inUnits(width));
    };
    for (const Wire& wire : net.specialWiring.wires) {
      // Special wires have no extension of their own.
      const Box metal = boxOf(wire);
      const bool isVertical = wire.from.y != wire.to.y;
      startPath(wire.layer, wire.width);
      print(" {} {}",
            text(isVertical ? Point{wire.from.x, metal.ylo} : Point{metal.xlo, wire.from.y}),
            text(isVertical ? Point{wire.from.x, metal.yhi} : Point{metal.xhi, wire.from.y}));
    }
    for (const PlacedVia& via : net.specialWiring.vias) {
      startPath(tech_.vias[via.via].bottom, 0);
      print(" {} {}", text(via.at), tech_.vias[via.via].name);
      if (via.orientation != Orientation::kN) print(" {}", text(via.orientation));
    }
    for (const auto& [layer, box] : net.specialWiring.patches) {
      print("\n    + RECT {} {}", tech_.layers[layer].name, text(box));
    }
    text_ += " ;\n";
  }

  const Design& design_;
  const Technology& tech_;
  std::string text_;
};

}  // namespace

std::string placedDefText(const Design& design) { return PlacedDefWriter(design).write(); }

}  // namespace mikami
