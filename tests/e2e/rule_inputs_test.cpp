#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

std::set<std::string> viasOf(const Design& design, const std::string& net) {
  std::set<std::string> names;
  for (const PlacedVia& via : netNamed(design, net).wiring.vias) {
    names.insert(design.tech.vias[via.via].name);
  }
  return names;
}

class Lef : public SmallDesign {
 protected:
  /// Replaces the only via between M2 and M3.
  void replaceVia(const std::string& by) {
    const std::string text = read("tech.lef");
    const size_t first = text.find("VIA V2_VH");
    editTechnology("", text.substr(first, text.find("VIA V3_") - first), by);
  }
};

constexpr const char* kViaRule = R"(ViaRULE cuts GENERATE
  LAYER M2 ; ENCLOSURE 0 0.03 ;
  LAYER M3 ; ENCLOSURE 0.03 0 ;
  LAYER V2 ; RECT -0.04 -0.04 0.04 0.04 ; SPACING 0.18 BY 0.18 ;
END cuts
)";

TEST_F(Lef, ACutObstructionOnALayerWithoutSpacing) {
  editTechnology("LAYER V1", "SPACING 0.100 ;", "");
  addMacros(macro("CAPPED", kPlainPort, "OBS LAYER V1 ; RECT 0 0.7 0.6 1.8 ; END"));
  const Design design = routeClean(twoCells("CAPPED"));
  EXPECT_FALSE(hasMetalIn(design, "a", "V1", {2000, 2700, 2600, 3800}));
}

TEST_F(Lef, SpacingByRangeKeepsWiresFromWideMetal) {
  editTechnology("LAYER M3", "AREA", "SPACING 0.6 RANGE 1 100 ;\n  AREA");
  const Design design = routeClean(
      section("SPECIALNETS", {"VDD + ROUTED M3 1200 ( 4000 7000 ) ( 8000 * )"}) + facingPins(),
      "--layers M3:M3");
  EXPECT_FALSE(hasMetalIn(design, "a", "M3", {4000, 5800, 8000, 8200}));
}

TEST_F(Lef, AViaGivenByParameters) {
  replaceVia(std::string(kViaRule) + R"(VIA sized DEFAULT
  VIARULE cuts ; CUTSIZE 0.08 0.08 ; LAYERS M2 V2 M3 ; CUTSPACING 0.1 0.1 ;
  ENCLOSURE 0 0.03 0.03 0 ;
END sized
)");
  EXPECT_THAT(viasOf(routeClean(twoCells()), "a"), testing::Contains("sized"));
}

TEST_F(Lef, ACutLayerWithOnlyARuleToGenerateVias) {
  replaceVia(kViaRule);
  EXPECT_TRUE(hasMetalIn(routeClean(twoCells()), "a", "V2", {0, 0, 12000, 12000}));
  EXPECT_THAT(read("routed.def"), HasSubstr("\nVIAS "));
}

TEST_F(Lef, AnUnknownRuleCountsOnlyOnALayerInUse) {
  editTechnology("LAYER M3", "AREA", "PROPERTY LEF58_NOVELTY \"NOVELTY 0.1 ;\" ;\n  AREA");
  routeClean(twoCells(), "--layers M2:M2");
  const Invocation run = routePlaced();
  ASSERT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, ContainsRegex("unknown rules +[^\n]*NOVELTY"));
  EXPECT_THAT(readJson("r.json").at("unknown_rules").dump(), HasSubstr("NOVELTY"));
  EXPECT_EQ(readJson("r.json").at("route__drc_errors"), 0);
}

TEST_F(Lef, RulesThatAreNotCheckedAreNamedBesideTheVerdict) {
  editTechnology("LAYER M3", "AREA", "MAXIMUMDENSITY 70 ;\n  DCCURRENTDENSITY AVERAGE 2 ;\n  AREA");
  place(twoCells());
  const Invocation run = routePlaced();
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.out, ContainsRegex("not checked +[^\n]*MAXIMUMDENSITY[^\n]*\nverdict +clean"));
  EXPECT_THAT(readJson("r.json").at("unchecked_rules").dump(), HasSubstr("DCCURRENTDENSITY"));
}

/// Net `a` is under the rule, from a cell to two IO pins. The pins and the straight ways of `b` and
/// `c` lie on the tracks beside its own straight way.
class NonDefaultRule : public SmallDesign {
 protected:
  /// Four pitches.
  static constexpr Coord kTaper = 800;

  void routeUnder(const std::string& rule) {
    design_ = routeClean(
        section("VIAS", {"fat + RECT M2 ( -80 -80 ) ( 80 80 ) + RECT V2 ( -40 -40 ) ( 40 40 ) "
                         "+ RECT M3 ( -80 -80 ) ( 80 80 )"}) +
            section("NONDEFAULTRULES", {"special " + rule}) +
            section("COMPONENTS", {"u1 BUF + PLACED ( 2000 1000 ) N"}) +
            section("PINS",
                    {ioPin("a1", "a", "M3", {1100, 6030}), ioPin("a2", "a", "M3", {10900, 6030}),
                     ioPin("b1", "b", "M3", {4100, 6210}), ioPin("b2", "b", "M3", {8100, 6210}),
                     ioPin("c1", "c", "M3", {5100, 5850}), ioPin("c2", "c", "M3", {9100, 5850})}) +
            section("NETS", {"a ( u1 Y ) ( PIN a1 ) ( PIN a2 ) + NONDEFAULTRULE special",
                             "b ( PIN b1 ) ( PIN b2 )", "c ( PIN c1 ) ( PIN c2 )"}),
        "--layers M2:M3");
  }

  static bool isInTaper(const Box& box) {
    const std::vector<Box> pins{
        {2860, 1460, 2940, 2340}, {1000, 5930, 1200, 6130}, {10800, 5930, 11000, 6130}};
    return std::ranges::any_of(pins,
                               [&](const Box& pin) { return contains(grown(pin, kTaper), box); });
  }

  void expectWidthAndVias(Coord width) {
    const Wiring& wiring = netNamed(design_, "a").wiring;
    for (const Wire& wire : wiring.wires) {
      EXPECT_TRUE(wire.width == width || isInTaper(boxOf(wire.from, wire.to)))
          << "from " << wire.from.x << ", " << wire.from.y;
    }
    for (const PlacedVia& via : wiring.vias) {
      EXPECT_TRUE(design_.tech.vias[via.via].name == "fat" || isInTaper(boxOf(via.at)))
          << "at " << via.at.x << ", " << via.at.y;
    }
    EXPECT_THAT(viasOf(design_, "a"), testing::Contains("fat"));
  }

  Design design_;
};

TEST_F(NonDefaultRule, GivesItsWidthSpacingAndViasExceptAtPins) {
  constexpr Coord kSpacing = 240;
  routeUnder("+ LAYER M2 WIDTH 160 SPACING 240 + LAYER M3 WIDTH 160 SPACING 240 + VIA fat");
  expectWidthAndVias(160);
  const std::vector<Shape> all = flatten(design_);
  for (const Shape& own : metalOf(design_, "a")) {
    if (design_.tech.layers[own.layer].isCut || isInTaper(own.box)) continue;
    for (const Shape& other : all) {
      if (other.owner == own.owner || other.layer != own.layer) continue;
      EXPECT_FALSE(closerThan(own.box, other.box, kSpacing)) << own.box.xlo << ", " << own.box.ylo;
    }
  }
}

TEST_F(NonDefaultRule, ThatNamesViasButNoWidth) {
  routeUnder("+ VIA fat");
  expectWidthAndVias(80);
}

/// A gate of 0.01 square microns, 30 microns from its IO pin. The limit allows it 6 microns of M3.
class LongWireOnAGate : public SmallDesign {
 protected:
  LongWireOnAGate() {
    die_ = "( 0 0 ) ( 36000 6000 )";
    place(section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
          section("PINS", {ioPin("in", "a", "M3", {32300, 2970})}) +
          section("NETS", {"a ( PIN in ) ( u1 A )"}));
  }

  void limitAntennas() {
    for (const std::string layer : {"M2", "M3"}) {
      editTechnology("LAYER " + layer, "AREA", "ANTENNAAREARATIO 48 ;\n  AREA");
    }
  }
};

TEST_F(LongWireOnAGate, IsReportedByCheckAndFixedByAHop) {
  ASSERT_THAT(routePlaced(), exitsWith(0));
  limitAntennas();
  ASSERT_THAT(check("--def routed.def --report c.json"), exitsWith(0));
  const nlohmann::json antennas = readJson("c.json").at("antennas");
  ASSERT_EQ(antennas.size(), 1U);
  EXPECT_EQ(antennas[0].at("layer"), "M3");
  EXPECT_NEAR(antennas[0].at("ratio"), 240, 10);

  ASSERT_THAT(routePlaced(), exitsWith(0));
  ASSERT_THAT(check("--def routed.def --report c.json"), exitsWith(0));
  EXPECT_EQ(readJson("c.json").at("antennas").dump(), "[]");
  EXPECT_TRUE(hasMetalIn(readRouted("routed.def"), "a", "M4", {0, 0, 9000, 6000}));
}

TEST_F(LongWireOnAGate, WithNoLayerToHopToIsListedAndLeavesTheExitCode) {
  limitAntennas();
  const Invocation run = routePlaced("--layers M3:M3");
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.out, HasSubstr("Antenna: net:a at pin u1/A"));
  EXPECT_THAT(run.out, ContainsRegex("antennas +1, counted apart"));
}

}  // namespace
}  // namespace mikami
