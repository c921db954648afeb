#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

/// Something stands on the straight way between `facingPins`, on the only layer that wires may use.
class InTheWay : public SmallDesign {
 protected:
  void expectDetour(const std::string& sections) {
    const Design design = routeClean(sections + facingPins(), "--layers M3:M3");
    EXPECT_FALSE(hasMetalIn(design, "a", "M3", {5000, 5000, 5600, 6800}));
  }

  void expectDetourRoundMacro(const std::string& statements) {
    addMacros("MACRO BLOCK SIZE 1.2 BY 1.8 ;\n" + statements + "\nEND BLOCK\n");
    expectDetour(section("COMPONENTS", {"block BLOCK + FIXED ( 5000 5000 ) N"}));
  }
};

constexpr const char* kLefPolygon = "LAYER M3 ; POLYGON 0 0 1.2 0 1.2 0.6 0.6 0.6 0.6 1.8 0 1.8 ;";
constexpr const char* kDefPolygon =
    " ( 5000 5000 ) ( 6200 5000 ) ( 6200 5600 ) ( 5600 5600 ) ( 5600 6800 ) ( 5000 6800 )";

TEST_F(InTheWay, APolygonInAnObstruction) {
  expectDetourRoundMacro(std::string("OBS ") + kLefPolygon + " END");
}

TEST_F(InTheWay, APolygonInAnUnconnectedPin) {
  expectDetourRoundMacro(std::string("PIN P PORT ") + kLefPolygon + " END END P");
}

TEST_F(InTheWay, AnObstructionAfterOneOnAnUnknownLayer) {
  expectDetourRoundMacro("OBS LAYER absent ; RECT 0 0 1 1 ; LAYER M3 ; RECT 0 0 1.2 1.8 ; END");
}

TEST_F(InTheWay, APolygonInABlockage) {
  expectDetour(section("BLOCKAGES", {std::string("LAYER M3 POLYGON") + kDefPolygon}));
}

TEST_F(InTheWay, APolygonInASpecialNet) {
  expectDetour(section("SPECIALNETS", {std::string("VDD + POLYGON M3") + kDefPolygon}));
}

using Floorplan = SmallDesign;

TEST_F(Floorplan, ADieWhoseOriginIsNegative) {
  die_ = "( -9050 -7010 ) ( 3000 5000 )";
  const Design design = routeClean(section("COMPONENTS", {"u1 BUF + PLACED ( -8000 -6000 ) N",
                                                          "u2 BUF + PLACED ( 0 1000 ) FS"}) +
                                   section("NETS", {"a ( u2 Y ) ( u1 A )"}));
  EXPECT_TRUE(hasMetalIn(design, "a", "V1", {-7740, -5540, -7660, -4660}));
}

TEST_F(Floorplan, ADieFarFromTheOrigin) {
  die_ = "( 400000000 300000000 ) ( 400012000 300012000 )";
  routeClean(section("COMPONENTS", {"u1 BUF + PLACED ( 400002000 300002000 ) N",
                                    "u2 BUF + PLACED ( 400008000 300002000 ) N"}) +
             section("NETS", {"a ( u1 Y ) ( u2 A )"}));
  EXPECT_NEAR(readJson("r.json").at("route__wirelength"), 5.4, 0.4);
}

TEST_F(Floorplan, WiresStayOutOfTheNotchOfAPolygonalDie) {
  const std::string lShaped = "( 0 0 ) ( 12000 0 ) ( 12000 12000 ) ( 8000 12000 ) ( 8000 3000 ) ";
  const auto netFrom = [](Point start) {
    return section("PINS",
                   {ioPin("a1", "a", "M2", start), ioPin("a2", "a", "M3", {10900, 10890})}) +
           section("NETS", {"a ( PIN a1 ) ( PIN a2 )"});
  };
  const auto expectNotchFree = [](const Design& design) {
    for (const Shape& shape : metalOf(design, "a")) {
      EXPECT_FALSE(intersects(shape.box, {4000, 3000, 8000, 12000}));
    }
  };
  die_ = lShaped + "( 0 3000 )";
  expectNotchFree(routeClean(netFrom({1100, 1100})));
  die_ = lShaped + "( 4000 3000 ) ( 4000 12000 ) ( 0 12000 )";
  expectNotchFree(routeClean(netFrom({1100, 10900})));
}

class Tracks : public SmallDesign {
 protected:
  /// The places across their direction of the long wires of two nets on a layer.
  std::set<Coord> linesOn(const std::string& layer, const std::string& tracks) {
    const Design design = routeClean(tracks + twoCells(), "--layers M2:M3");
    std::set<Coord> lines;
    for (const Net& net : design.nets) {
      for (const Wire& wire : net.wiring.wires) {
        if (design.tech.layers[wire.layer].name != layer || boxOf(wire).length() < 1000) continue;
        lines.insert(wire.from.x == wire.to.x ? wire.from.x : wire.from.y);
      }
    }
    EXPECT_FALSE(lines.empty());
    return lines;
  }
};

TEST_F(Tracks, NoneAtAllMeansThePitchAndOffsetOfTheLef) {
  for (const Coord y : linesOn("M3", "")) EXPECT_EQ(y % 180, 90);
}

TEST_F(Tracks, InOneDirectionOnly) {
  const std::string tracks = "TRACKS Y 250 DO 24 STEP 500 LAYER M3 ;\n";
  for (const Coord y : linesOn("M3", tracks)) EXPECT_EQ(y % 500, 250);
  for (const Coord x : linesOn("M2", tracks)) EXPECT_EQ(x % 200, 100);
}

TEST_F(Tracks, InSeveralStatementsWithDecimalsAndOutsideTheDie) {
  const std::string tracks =
      "TRACKS Y -320.0 DO 9 STEP 500.0 LAYER M3 ;\nTRACKS Y 4180 DO 30 STEP 500 LAYER M3 ;\n";
  for (const Coord y : linesOn("M3", tracks)) EXPECT_EQ(y % 500, 180);
}

}  // namespace
}  // namespace mikami
