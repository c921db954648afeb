#include "router/eco/wires/wire_edits.hpp"
#include "tests/e2e/eco_fixture.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class EcoLimit : public EcoCommand {
 protected:
  /// Where the metal of net `a` differs between the input and the output.
  [[nodiscard]] std::vector<LayerBox> changesOfA() const {
    const Design before = readRouted("in.def");
    return placesThatDiffer(before.tech, netNamed(before, "a").wiring,
                            netNamed(readRouted("out.def"), "a").wiring);
  }

  /// Expects a failure that leaves the file as it was, and names the limit.
  void expectHeldUpBy(const std::string& limit, const std::string& options = "") {
    const Invocation run = eco("in.def", options);
    EXPECT_THAT(run, exitsWith(1));
    EXPECT_THAT(run.out, HasSubstr("In the way of net:a: " + limit));
    EXPECT_EQ(readJson("r.json").at("in_the_way").at(0).at("limit"), limit);
    EXPECT_EQ(read("out.def"), read("in.def"));
  }
};

TEST_F(EcoLimit, FixedAndCoverWiresStay) {
  for (const std::string status : {"FIXED", "COVER"}) {
    writeCrossing("in.def", "+ " + status + " M3 ( 300 2970 ) ( 5700 * )", kWireB, blockageOnA());
    expectHeldUpBy("fixed wire");
  }
}

TEST_F(EcoLimit, TheRoutedPartOfANetMovesBesideItsFixedPart) {
  const std::string fixed = "+ FIXED  M3 ( 4100 2970 ) ( 5700 * )";
  writeCrossing("in.def", "+ ROUTED M3 ( 300 2970 ) ( 4100 * ) " + fixed, kWireB, blockageOnA());
  const Design mended = mendClean("in.def");
  EXPECT_THAT(read("out.def"), HasSubstr(fixed));
  EXPECT_EQ(netNamed(mended, "a").fixed.wires, 1);
}

TEST_F(EcoLimit, AFrozenNetStaysEvenIfItIsBroken) {
  write("frozen.txt", "a");
  writeCrossing("in.def", kWireA, kWireB, blockageOnA());
  expectHeldUpBy("frozen net", "--freeze-nets frozen.txt");
  writeCrossing("in.def", "", kWireB);
  expectHeldUpBy("frozen net", "--freeze-nets frozen.txt");
}

TEST_F(EcoLimit, NoMetalComesOrGoesOnAFrozenLayer) {
  // The wall leaves no way round on M3, and M2 is the nearest other layer.
  writeCrossing("in.def", kWireA, kWireB, blockage("M3", "( 1500 0 ) ( 1900 6000 )"));
  const Design mended = mendClean("in.def", "--freeze-layers M1,M2");
  ASSERT_THAT(changesOfA(), testing::Not(IsEmpty()));
  for (const LayerBox& change : changesOfA())
    EXPECT_GE(mended.tech.layers[change.layer].name[1], '3');

  expectHeldUpBy("frozen layer", "--freeze-layers M3");
  expectHeldUpBy("frozen layer", "--freeze-layers V2 --freeze-layers V3");
}

TEST_F(EcoLimit, NoMetalComesOrGoesOutsideTheRegion) {
  writeCrossing("in.def", kWireA, kWireB, blockageOnA());
  mendClean("in.def", "--region 0.9 2.2 2.5 3.05");
  ASSERT_THAT(changesOfA(), testing::Not(IsEmpty()));
  for (const LayerBox& change : changesOfA())
    EXPECT_TRUE(contains({900, 2200, 2500, 3050}, change.box));

  expectHeldUpBy("region", "--region 3 0 6 6");
  expectHeldUpBy("region", "--region 1.6 0 6 6");
}

TEST_F(EcoLimit, WhatCanBeMendedIsMendedBesideWhatCannot) {
  writeCrossing("in.def", kWireA, kWireB,
                section("BLOCKAGES", {"LAYER M3 RECT ( 1500 2800 ) ( 1900 3100 )",
                                      "LAYER M2 RECT ( 3000 4200 ) ( 3200 4400 )"}));
  EXPECT_THAT(eco("in.def", "--region 1.6 0 6 6"), exitsWith(1));
  EXPECT_THAT(changedNets(), testing::ElementsAre("b (blocked)"));
  EXPECT_THAT(read("out.def"), HasSubstr(kWireA));
}

TEST_F(EcoLimit, APinOutsideTheRegionStaysOpen) {
  writeCrossing("in.def", "", kWireB);
  expectHeldUpBy("region", "--region 0 0 4 6");
}

}  // namespace
}  // namespace mikami
