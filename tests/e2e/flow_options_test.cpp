#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::Not;

class FlowOptions : public SmallDesign {
 protected:
  FlowOptions() { place(twoCells()); }
};

TEST_F(FlowOptions, TheContestsCommandLineIsThatOfRoute) {
  write("all.lef", read("tech.lef") + read("cells.lef"));
  write("a.guide", "a\n(\n0 9000 12000 12000 M3\n)\n");
  ASSERT_THAT(routePlaced("--guide a.guide"), exitsWith(0));
  EXPECT_THAT(
      mikami("-lef all.lef -def placed.def -guide a.guide -threads 8 -tat 60 -output c.def"),
      exitsWith(0));
  EXPECT_EQ(read("c.def"), read("routed.def"));
  EXPECT_THAT(mikami("-output c.def -tat 0 -def placed.def -lef all.lef").log,
              HasSubstr("time limit"));
  for (const std::string seconds : {"soon", "nan", "-1", ""}) {
    EXPECT_THAT(mikami("-lef all.lef -def placed.def -output c.def -tat " + seconds),
                failsWith(2, "--time-limit"));
  }
}

TEST_F(FlowOptions, ABlockKeepsWiresOutAndIsNotWritten) {
  const Box wall{5000, 4000, 7000, 8000};
  ASSERT_TRUE(hasMetalIn(routeClean(facingPins()), "a", "M3", wall));
  EXPECT_THAT(check("--def routed.def --block M3:5,4,7,8"), exitsWith(1));
  const Design design = routeClean(facingPins(), "--block M3:7,8,5.0,4 --block M4:-1,-1,99,99");
  EXPECT_FALSE(hasMetalIn(design, "a", "M3", wall));
  EXPECT_FALSE(layersWithWires(design).contains("M4"));
  EXPECT_TRUE(design.blockages.empty());
  for (const std::string value :
       {"M3", "M3:1,2,3", "M3:1,2,3,4,5", "M3:1,2,3,1e99", "M9:1,2,3,4"}) {
    EXPECT_THAT(routePlaced("--block " + value), failsWith(2, "--block")) << value;
  }
}

TEST_F(FlowOptions, AnImpliedAreaPadsStackedVias) {
  editTechnology("LAYER M3", "AREA", "THICKNESS");
  const std::string stack = section("PINS", {ioPin("a1", "a", "M2", {3100, 6030}),
                                             ioPin("a2", "a", "M4", {3100, 6030})}) +
                            section("NETS", {"a ( PIN a1 ) ( PIN a2 )"});
  routeClean(stack);
  EXPECT_THAT(check("--def routed.def --imply-min-area"), exitsWith(1));
  routeClean(stack, "--imply-min-area");
  EXPECT_THAT(check("--def routed.def --imply-min-area"), exitsWith(0));
}

TEST_F(FlowOptions, WiresOnlyHasTheNetsOfTheWholeDef) {
  ASSERT_THAT(routePlaced(), exitsWith(0));
  ASSERT_THAT(route("--def placed.def --wires-only -o wires.def"), exitsWith(0));
  const std::string wires = read("wires.def");
  const size_t netA = wires.find("- a ");
  EXPECT_THAT(wires, Not(HasSubstr("COMPONENTS")));
  EXPECT_THAT(wires.substr(netA), HasSubstr("ROUTED"));
  EXPECT_THAT(read("routed.def"), HasSubstr(wires.substr(netA, wires.find(';', netA) - netA)));
}

TEST_F(FlowOptions, APartialOutputMayNotReplaceTheInput) {
  const std::string placed = read("placed.def");
  EXPECT_THAT(route("--def placed.def --wires-only -o ./placed.def"), failsWith(2, "cannot write"));
  EXPECT_THAT(routePlaced("--rc placed.def"), failsWith(2, "cannot write"));
  EXPECT_THAT(routePlaced("--rc routed.def"), failsWith(2, "cannot write"));
  EXPECT_EQ(read("placed.def"), placed);
}

}  // namespace
}  // namespace mikami
