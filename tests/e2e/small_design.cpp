#include "tests/e2e/small_design.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mikami {

std::string section(const std::string& keyword, const std::vector<std::string>& items) {
  std::string text = fmt::format("{} {} ;\n", keyword, items.size());
  for (const std::string& item : items) text += "- " + item + " ;\n";
  return text + "END " + keyword + "\n";
}

std::string ioPin(const std::string& name, const std::string& net, const std::string& layer,
                  Point at) {
  return fmt::format("{} + NET {} + LAYER {} ( -100 -100 ) ( 100 100 ) + PLACED ( {} {} ) N", name,
                     net, layer, at.x, at.y);
}

std::string macro(const std::string& name, const std::string& portOfA, const std::string& rest) {
  return fmt::format(R"(MACRO {0}
  SIZE 1.2 BY 1.8 ;
  PIN A ANTENNAGATEAREA 0.01 ; PORT {1} END END A
  PIN Y PORT LAYER M1 ; RECT 0.86 0.46 0.94 1.34 ; END END Y
  {2}
END {0}
)",
                     name, portOfA, rest);
}

std::string facingPins() {
  return section("PINS",
                 {ioPin("a1", "a", "M3", {1100, 6030}), ioPin("a2", "a", "M3", {10900, 6030})}) +
         section("NETS", {"a ( PIN a1 ) ( PIN a2 )"});
}

std::string twoCells(const std::string& macroOfU1) {
  return section("COMPONENTS", {"u1 " + macroOfU1 + " + PLACED ( 2000 2000 ) N",
                                "u2 BUF + PLACED ( 8000 6000 ) N"}) +
         section("NETS", {"a ( u2 Y ) ( u1 A )", "b ( u1 Y ) ( u2 A )"});
}

const Net& netNamed(const Design& design, const std::string& name) {
  return design.nets.at(std::ranges::find(design.nets, name, &Net::name) - design.nets.begin());
}

std::vector<Shape> metalOf(const Design& design, const std::string& net) {
  std::vector<Shape> shapes;
  appendShapes(design.tech, netNamed(design, net).wiring, NetId{0}, ShapeKind::kRouted, shapes);
  return shapes;
}

bool hasMetalIn(const Design& design, const std::string& net, const std::string& layer,
                const Box& box) {
  return std::ranges::any_of(metalOf(design, net), [&](const Shape& shape) {
    return design.tech.layers[shape.layer].name == layer && intersects(shape.box, box);
  });
}

std::set<std::string> layersWithWires(const Design& design) {
  std::set<std::string> names;
  for (const Net& net : design.nets) {
    for (const Wire& wire : net.wiring.wires) names.insert(design.tech.layers[wire.layer].name);
  }
  return names;
}

SmallDesign::SmallDesign() { write("cells.lef", "VERSION 5.8 ;\n" + macro("BUF", kPlainPort)); }

void SmallDesign::addMacros(const std::string& text) {
  write("cells.lef", read("cells.lef") + text);
}

void SmallDesign::editTechnology(const std::string& anchor, const std::string& from,
                                 const std::string& to) {
  std::string text = read("tech.lef");
  write("tech.lef", text.replace(text.find(from, text.find(anchor)), from.size(), to));
}

void SmallDesign::place(const std::string& sections) {
  write("placed.def", fmt::format("VERSION 5.8 ;\nDESIGN small ;\nUNITS DISTANCE MICRONS 1000 ;\n"
                                  "DIEAREA {} ;\n{}END DESIGN\n",
                                  die_, sections));
}

Invocation SmallDesign::routePlaced(const std::string& options) {
  return route("--def placed.def -o routed.def --report r.json " + options);
}

Design SmallDesign::routeClean(const std::string& sections, const std::string& options) {
  place(sections);
  EXPECT_THAT(routePlaced(options), exitsWith(0));
  EXPECT_EQ(check("--def routed.def").exitCode, 0);
  return readRouted("routed.def");
}

}  // namespace mikami
