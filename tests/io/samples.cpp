#include "tests/io/samples.hpp"

#include <fmt/format.h>

#include "router/model/errors.hpp"
#include "router/model/shapes.hpp"

namespace mikami::samples {

std::string layersLef() {
  return R"(VERSION 5.8 ;
UNITS DATABASE MICRONS 1000 ; END UNITS
MANUFACTURINGGRID 0.005 ;
LAYER poly TYPE MASTERSLICE ; END poly
LAYER m1 TYPE ROUTING ; DIRECTION HORIZONTAL ; PITCH 0.2 ; WIDTH 0.1 ; SPACING 0.1 ; END m1
LAYER v1 TYPE CUT ; END v1
LAYER m2 TYPE ROUTING ; DIRECTION VERTICAL ; PITCH 0.2 ; WIDTH 0.1 ; SPACING 0.1 ; END m2
LAYER v2 TYPE CUT ; SPACING 0.1 ; END v2
LAYER m3 TYPE ROUTING ; DIRECTION HORIZONTAL ; PITCH 0.4 ; WIDTH 0.2 ; SPACING 0.2 ; END m3
)";
}

std::string lef() {
  return layersLef() + R"(VIA via12 DEFAULT
  LAYER m1 ; RECT -0.08 -0.05 0.08 0.05 ;
  LAYER v1 ; RECT -0.05 -0.05 0.05 0.05 ;
  LAYER m2 ; RECT -0.05 -0.08 0.05 0.08 ;
END via12
VIA via23 DEFAULT
  LAYER m2 ; RECT -0.05 -0.08 0.05 0.08 ;
  LAYER v2 ; RECT -0.05 -0.05 0.05 0.05 ;
  LAYER m3 ; RECT -0.1 -0.1 0.1 0.1 ;
END via23
MACRO INV
  CLASS CORE ;
  SIZE 1 BY 2 ;
  PIN A DIRECTION INPUT ; PORT LAYER m1 ; RECT 0.1 0.4 0.2 0.7 ; END END A
  PIN Y DIRECTION OUTPUT ; PORT LAYER m1 ; RECT 0.7 0.4 0.8 1.5 ; END END Y
  PIN VDD USE POWER ; PORT LAYER m1 ; RECT 0 1.9 1 2.1 ; END END VDD
END INV
)";
}

std::string def(std::string_view body) {
  return fmt::format(
      "VERSION 5.8 ; DESIGN top ; UNITS DISTANCE MICRONS 1000 ;\n"
      "DIEAREA ( 0 0 ) ( 20000 20000 ) ;\n{}\nEND DESIGN\n",
      body);
}

std::string section(std::string_view keyword, const std::vector<std::string>& entries) {
  std::string text = fmt::format("{} {} ;", keyword, entries.size());
  for (const std::string& entry : entries) text += fmt::format(" - {} ;", entry);
  return fmt::format("{} END {}\n", text, keyword);
}

std::string inverters() {
  return section("COMPONENTS", {"u1 INV + PLACED ( 1000 2000 ) N", "u2 INV + FIXED ( 3000 2000 ) N",
                                "u3 INV + COVER ( 5000 2000 ) FS"});
}

LoadedDesign parse(const std::string& lefText, const std::string& defText,
                   const std::string& guideText) {
  const NamedText guide = guideText.empty() ? NamedText{} : NamedText{"t.guide", guideText};
  return parseDesign({{"t.lef", lefText}}, {"t.def", defText}, guide);
}

Design designOf(std::string_view body) { return parse(lef(), def(body)).design; }

std::string refusalOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string refusalOfLef(const std::string& lefText) {
  return refusalOf([&] { parse(lefText, def("")); });
}

std::string refusalOfDef(std::string_view body) {
  return refusalOf([&] { designOf(body); });
}

const Net& netNamed(const Design& design, std::string_view name) {
  const auto net = std::ranges::find(design.nets, name, &Net::name);
  if (net == design.nets.end()) throw std::out_of_range(fmt::format("no net {}", name));
  return *net;
}

std::vector<LayerBox> wireBoxes(const Wiring& wiring) {
  std::vector<LayerBox> boxes;
  boxes.reserve(wiring.wires.size());
  for (const Wire& wire : wiring.wires) boxes.push_back({wire.layer, boxOf(wire)});
  return boxes;
}

int64_t areaOf(std::span<const LayerBox> shapes) {
  int64_t area = 0;
  for (const LayerBox& shape : shapes) area += shape.box.area();
  return area;
}

std::string describe(const Design& design) {
  const auto text = [](LayerId layer, const Box& b) {
    return fmt::format("{}: {} {} {} {}\n", indexOf(layer), b.xlo, b.ylo, b.xhi, b.yhi);
  };
  std::string all = text(LayerId::kNone, design.die);
  for (const Shape& shape : flatten(design)) {
    all += fmt::format("owner {} on {}", shape.owner, text(shape.layer, shape.box));
  }
  for (const TrackPattern& t : design.tracks) {
    all +=
        fmt::format("{} {} {} {} {}\n", indexOf(t.layer), t.isVertical, t.start, t.count, t.step);
  }
  for (const Net& net : design.nets) {
    all += net.name + "\n";
    for (const PinRef pin : net.pins) all += fmt::format("{}/{}\n", indexOf(pin.instance), pin.pin);
    for (const LayerBox& guide : net.guides) all += text(guide.layer, guide.box);
  }
  return all;
}

}  // namespace mikami::samples
