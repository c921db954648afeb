#include <fmt/format.h>

#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Refused : public SmallDesign {
 protected:
  /// The sections begin on line 5.
  void expectRefusal(const std::string& sections, int line, const std::string& cause) {
    place(sections);
    const Invocation run = routePlaced();
    EXPECT_THAT(run, failsWith(2, fmt::format("placed.def:{}:", line)));
    EXPECT_THAT(run.log, HasSubstr(cause));
    EXPECT_FALSE(files().contains("routed.def"));
  }
};

TEST_F(Refused, AnUnknownMacroPinOrVia) {
  expectRefusal(twoCells("ABSENT"), 6, "ABSENT");
  expectRefusal(section("COMPONENTS", {"u1 BUF + PLACED ( 0 0 ) N"}) +
                    section("NETS", {"a ( u1 A ) ( u1 Q7 )"}),
                9, "Q7");
  expectRefusal(section("NETS", {"a + FIXED M2 ( 100 100 ) via99"}), 6, "via99");
}

TEST_F(Refused, AnUnplacedCellOrConnectedIoPin) {
  expectRefusal(section("COMPONENTS", {"adrift BUF + UNPLACED"}), 6, "adrift");
  expectRefusal(section("PINS", {"adrift + NET a + LAYER M2 ( 0 0 ) ( 80 400 )",
                                 ioPin("a2", "a", "M3", {1100, 6030})}) +
                    section("NETS", {"a ( PIN adrift ) ( PIN a2 )"}),
                6, "adrift");
}

class Explained : public SmallDesign {
 protected:
  /// Expects exit code 1 with this pin of net `a` alone to blame, and returns what blocks it.
  nlohmann::json blockersOf(const std::string& pin, const std::string& sections) {
    place(sections);
    const Invocation run = routePlaced("--drc-report r.rpt");
    EXPECT_THAT(run, exitsWith(1));
    EXPECT_THAT(run.out, HasSubstr("Blocked pin " + pin + " of net:a"));
    EXPECT_THAT(metalOf(readRouted("routed.def"), "b"), Not(testing::IsEmpty()));
    const nlohmann::json pins = readJson("r.json").at("blocked_pins");
    EXPECT_EQ(pins.size(), 1U) << run.out;
    return pins.at(0).at("blocked_by");
  }
};

TEST_F(Explained, APinUnderAnObstruction) {
  addMacros(macro("BURIED", kPlainPort, "OBS LAYER M2 ; RECT -0.2 0 0.6 1.8 ; END"));
  EXPECT_EQ(blockersOf("u1/A", twoCells("BURIED")).at(0).dump(),
            R"({"box":[1.8,2.0,2.6,3.8],"layer":"M2","owner":"obstruction:u1"})");
  EXPECT_THAT(read("r.rpt"), Not(HasSubstr("net:b")));
}

TEST_F(Explained, APinThatIsWalledIn) {
  std::vector<std::string> walls{"LAYER M3 RECT ( 7400 5400 ) ( 9800 8400 )"};
  for (const std::string box : {"( 7400 5400 ) ( 7600 8400 )", "( 9600 5400 ) ( 9800 8400 )",
                                "( 7400 5400 ) ( 9800 5600 )", "( 7400 8200 ) ( 9800 8400 )"}) {
    walls.push_back("LAYER M2 RECT " + box);
  }
  const nlohmann::json blockers = blockersOf(
      "PIN/inner",
      section("BLOCKAGES", walls) + section("COMPONENTS", {"u1 BUF + PLACED ( 2000 2000 ) N"}) +
          section("PINS",
                  {ioPin("outer", "a", "M2", {1100, 9100}), ioPin("inner", "a", "M2", {8500, 6900}),
                   ioPin("b1", "b", "M2", {5100, 1100})}) +
          section("NETS", {"a ( PIN outer ) ( u1 A ) ( PIN inner )", "b ( u1 Y ) ( PIN b1 )"}));
  EXPECT_EQ(blockers.at(0).dump(),
            R"({"box":[7.4,5.4,9.8,8.4],"layer":"M3","owner":"obstruction:blockage"})");
}

std::string twoCellsAnd(const std::string& third) {
  return section("COMPONENTS",
                 {"u1 BUF + PLACED ( 2000 2000 ) N", "u2 BUF + PLACED ( 8000 6000 ) N", third}) +
         section("NETS", {"a ( u2 Y ) ( u1 A )", "b ( u1 Y ) ( u2 A )"});
}

TEST_F(Explained, ACellThatOverlapsAPinWithItsObstruction) {
  addMacros("MACRO LID SIZE 0.8 BY 1.8 ; OBS LAYER M2 ; RECT 0 0 0.8 1.8 ; END END LID\n");
  EXPECT_EQ(blockersOf("u1/A", twoCellsAnd("over LID + PLACED ( 1800 2000 ) N")).at(0).at("owner"),
            "obstruction:over");
}

TEST_F(Explained, CellsThatOverlapPinOnPin) {
  EXPECT_EQ(blockersOf("u1/A", twoCellsAnd("over BUF + PLACED ( 1400 2000 ) N")).at(0).at("owner"),
            "pin:over/Y");
}

TEST_F(Explained, APinOffTheManufacturingGridBetweenObstructions) {
  // Each obstruction is at the least spacing, so only a pad that is off the grid too would fit.
  addMacros(macro("SKEWED", "LAYER M1 ; RECT 0.262 0.46 0.342 1.34 ;",
                  "OBS LAYER M1 ; RECT 0.1 0 0.182 1.8 ; RECT 0.422 0 0.5 1.8 ; "
                  "RECT 0.1 0 0.5 0.38 ; RECT 0.1 1.42 0.5 1.8 ; END"));
  EXPECT_EQ(blockersOf("u1/A", twoCells("SKEWED")).at(0).at("owner"), "obstruction:u1");
}

TEST_F(Explained, MoreDemandThanTracks) {
  std::vector<std::string> walls;
  for (const std::string layer : {"M2", "M3"}) {
    walls.push_back("LAYER " + layer + " RECT ( 5000 0 ) ( 7000 5700 )");
    walls.push_back("LAYER " + layer + " RECT ( 5000 6300 ) ( 7000 12000 )");
  }
  std::vector<std::string> pins;
  std::vector<std::string> nets;
  for (int i = 0; i < 10; ++i) {
    const std::string net = fmt::format("n{}", i);
    pins.push_back(ioPin(net + "w", net, "M3", {1100, 1170 + 900 * i}));
    pins.push_back(ioPin(net + "e", net, "M3", {10900, 1170 + 900 * i}));
    nets.push_back(fmt::format("{0} ( PIN {0}w ) ( PIN {0}e )", net));
  }
  place(section("BLOCKAGES", walls) + section("PINS", pins) + section("NETS", nets));
  const Invocation run = routePlaced("--layers M2:M3");
  ASSERT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, ContainsRegex("Congestion: [0-9]+ between nets in "));

  const nlohmann::json report = readJson("r.json");
  EXPECT_FALSE(report.at("violations_by_type").contains("Open"));
  EXPECT_EQ(report.at("blocked_pins").dump(), "[]");
  const nlohmann::json box = report.at("congested_regions").at(0).at("box");
  EXPECT_TRUE(box[0] < 7 && box[2] > 5 && box[1] < 6.3 && box[3] > 5.7) << box;
  ASSERT_THAT(check("--def routed.def --report c.json"), exitsWith(1));
  EXPECT_EQ(readJson("c.json").at("violations_by_type"), report.at("violations_by_type"));
}

}  // namespace
}  // namespace mikami
