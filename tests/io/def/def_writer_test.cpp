#include <fmt/format.h>

#include <stdexcept>

#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

using testing::HasSubstr;

Wire wireOf(LayerId layer, Point from, Point to, Coord width) {
  return {layer, from, to, width, width / 2, width / 2};
}

/// The text of a design whose first net is given the wiring.
std::string written(const LoadedDesign& loaded, const Wiring& wiring) {
  Routing routing(loaded.design.nets.size());
  routing.front() = wiring;
  return routedDefText(loaded, routing);
}

Wiring oneWire() { return {{wireOf(kM1, {100, 200}, {900, 200}, 100)}, {}, {}}; }

TEST(DefWriter, NoRoutingChangesNoByte) {
  const std::string text = "\xEF\xBB\xBF# \xC2\xB5m\r\n" + def(section("NETS", {"n"})) + "trailer";
  EXPECT_EQ(written(parse(lef(), text), {}), text);
}

TEST(DefWriter, WritesWiresViasAndPatches) {
  Wiring wiring = oneWire();
  wiring.wires.push_back({kM2, {900, 200}, {900, -700}, 100, 0, 50});
  wiring.vias = {{ViaId{0}, {900, 200}}, {ViaId{1}, {900, -700}, Orientation::kFW}};
  wiring.patches = {{kM3, {800, -800, 1200, -600}}};
  EXPECT_EQ(written(parse(lef(), def("NETS 2 ;\n- n + USE SIGNAL ;\n- m ;\nEND NETS")), wiring),
            def("NETS 2 ;\n- n + USE SIGNAL \n"
                "      + ROUTED m1 ( 100 200 ) ( 900 * )\n"
                "      NEW m2 ( 900 200 0 ) ( * -700 )\n"
                "      NEW m1 ( 900 200 ) via12\n"
                "      NEW m2 ( 900 -700 ) via23 FW\n"
                "      NEW m3 ( 1000 -700 ) RECT ( -200 -100 200 100 ) ;\n- m ;\nEND NETS"));
}

TEST(DefWriter, KeepsLineEndsAndStaysOutOfComments) {
  const std::string head =
      "UNITS DISTANCE MICRONS 100 ;\r\nDIEAREA ( 0 0 ) ( 99 99 ) ;\r\nNETS 1 ;\r\n- n # a ; b\r\n";
  const std::string tail = "; # c\r\nEND NETS\r\nEND DESIGN";
  EXPECT_EQ(written(parse(lef(), head + tail), oneWire()),
            head + "\r\n      + ROUTED m1 ( 10 20 ) ( 90 * ) " + tail);
}

TEST(DefWriter, AddsToExistingWiringAndTapersAsNeeded) {
  const LoadedDesign loaded = parse(
      lef(),
      def(section("NONDEFAULTRULES", {"wide + LAYER m1 WIDTH 300", "mid + LAYER m1 WIDTH 200"}) +
          "NETS 1 ; - n + NONDEFAULTRULE wide + FIXED m2 ( 0 0 ) ( 0 9 ) via12; END NETS"));
  Wiring wiring;
  for (const Coord width : {300, 100, 200})
    wiring.wires.push_back(wireOf(kM1, {0, 0}, {9, 0}, width));
  const std::string text = written(loaded, wiring);
  EXPECT_THAT(text, HasSubstr("+ ROUTED m1 ( 0 0 )"));
  EXPECT_THAT(text, HasSubstr("NEW m1 TAPER ( 0 0 )"));

  std::vector<LayerBox> expected = wireBoxes(loaded.design.nets.front().wiring);
  std::ranges::copy(wireBoxes(wiring), std::back_inserter(expected));
  EXPECT_EQ(wireBoxes(parse(lef(), text).design.nets.front().wiring), expected);
}

TEST(DefWriter, RefusesWhatItCannotWriteExactly) {
  const LoadedDesign loaded = parse(
      lef(),
      "UNITS DISTANCE MICRONS 100 ; DIEAREA ( 0 0 ) ( 9 9 ) ; NETS 1 ; - n ; END NETS END DESIGN");
  EXPECT_THROW(written(loaded, {{wireOf(kM1, {0, 0}, {15, 0}, 100)}, {}, {}}), std::logic_error);
  EXPECT_THROW(written(loaded, {{wireOf(kM1, {0, 0}, {10, 0}, 120)}, {}, {}}), std::logic_error);
}

TEST(DefWriter, ManyNetsComeBackAsTheyWereGiven) {
  constexpr int32_t kNets = 3000;
  std::vector<std::string> entries;
  Routing routing;
  for (int32_t i = 0; i < kNets; ++i) {
    entries.push_back(fmt::format("n{}", i));
    routing.add(
        {{wireOf(kM2, {i, 0}, {i, 7 * i}, 100)}, {{ViaId{i % 2}, {i, 0}}}, {{kM1, {-i, 0, 3, 5}}}});
  }
  entries.emplace_back("n0");  // Its wires then go after those of later nets.
  LoadedDesign loaded = parse(lef(), def(section("NETS", entries)));
  const Design again = parse(lef(), routedDefText(loaded, routing)).design;
  for (int32_t i = 0; i < kNets; ++i) loaded.design.nets[NetId{i}].wiring = routing[NetId{i}];
  EXPECT_EQ(describe(again), describe(loaded.design));
}

std::string lefWithoutVias() {
  return layersLef() +
         "VIARULE r GENERATE LAYER m1 ; ENCLOSURE 0 0.03 ; LAYER m2 ; ENCLOSURE 0 0.03 ; "
         "LAYER v1 ; RECT -0.05 -0.05 0.05 0.05 ; END r";
}

constexpr std::string_view kGeneratedEntry =
    "    - mikami_v1_HV\n      + RECT m1 ( -80 -50 ) ( 80 50 )\n"
    "      + RECT v1 ( -50 -50 ) ( 50 50 )\n      + RECT m2 ( -50 -80 ) ( 50 80 ) ;\n";

TEST(DefWriter, CreatesTheViasSectionForGeneratedViasInUse) {
  const LoadedDesign loaded = parse(lefWithoutVias(), def(section("NETS", {"n"})));
  EXPECT_THAT(written(loaded, oneWire()), testing::Not(HasSubstr("VIAS")));
  EXPECT_THAT(written(loaded, {{}, {{ViaId{0}, {0, 0}}}, {}}),
              HasSubstr(";\nVIAS 1 ;\n" + std::string(kGeneratedEntry) + "END VIAS\nNETS 1"));
}

TEST(DefWriter, ExtendsAndRecountsTheViasSection) {
  const std::string own = "- own + RECT m1 ( 0 0 ) ( 9 9 ) ;\n";
  const LoadedDesign loaded =
      parse(lefWithoutVias(), def("VIAS 77 ;\n" + own + "END VIAS\n" + section("NETS", {"n"})));
  EXPECT_THAT(written(loaded, {{}, {{ViaId{1}, {0, 0}}}, {}}),
              HasSubstr("VIAS 2 ;\n" + own + std::string(kGeneratedEntry) + "END VIAS\n"));
}

}  // namespace
}  // namespace mikami::samples
