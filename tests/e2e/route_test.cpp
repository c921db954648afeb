#include <pty.h>
#include <unistd.h>

#include <fstream>

#include "io/report/run_report.hpp"
#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using Route = CommandFixture;

bool isSubsequence(std::string_view part, std::string_view whole) {
  size_t found = 0;
  for (const char letter : whole) found += found < part.size() && part[found] == letter ? 1 : 0;
  return found == part.size();
}

TEST_F(Route, GivesAResultThatCheckCallsCleanWithTheSameFigures) {
  generate(400);
  const Invocation routed = route("--def placed.def -o routed.def --report route.json");
  ASSERT_THAT(routed, exitsWith(0));
  EXPECT_THAT(routed.out, ContainsRegex("verdict +clean"));
  ASSERT_THAT(check("--def routed.def --report check.json"), exitsWith(0));

  const nlohmann::json byRoute = readJson("route.json");
  const nlohmann::json byCheck = readJson("check.json");
  EXPECT_EQ(byRoute.at("route__net"), 400);
  EXPECT_EQ(byRoute.at("route__drc_errors"), 0);
  EXPECT_GE(byRoute.at("route__vias"), 400);
  EXPECT_EQ(byRoute.at("checksum"), checksumOf(read("routed.def")));
  for (const char* key : {"route__wirelength", "route__vias", "wirelength_by_layer", "checksum"}) {
    EXPECT_EQ(byRoute.at(key), byCheck.at(key)) << key;
  }
}

TEST_F(Route, JoinsFacingPinsByStraightWires) {
  writeCrossing("crossing.def", "", "");
  ASSERT_THAT(route("--def crossing.def -o routed.def --report r.json"), exitsWith(0));
  // Each pair of pins is 5.4 microns apart at the centres, and each pin is 0.4 long.
  EXPECT_NEAR(readJson("r.json").at("route__wirelength"), 2 * 5.4, 2 * 0.4);
  EXPECT_EQ(readJson("r.json").at("route__vias"), 0);
}

TEST_F(Route, OnlyAddsToTheInput) {
  ASSERT_THAT(route("--def placed.def -o routed.def"), exitsWith(0));
  const std::string placed = read("placed.def");
  const std::string routed = read("routed.def");
  EXPECT_TRUE(routed.starts_with(placed.substr(0, placed.find("\nNETS"))));
  EXPECT_TRUE(isSubsequence(placed, routed));
}

TEST_F(Route, MayReplaceItsInput) {
  ASSERT_THAT(route("--def placed.def -o placed.def"), exitsWith(0));
  EXPECT_THAT(check("--def placed.def"), exitsWith(0));
}

TEST_F(Route, GivesTheSameBytesAtAnyThreadCount) {
  generate(400);
  ASSERT_THAT(route("--def placed.def --backend cpu --threads 1 -o one.def"), exitsWith(0));
  for (const int threads : {2, 5}) {
    ASSERT_THAT(route("--def placed.def --backend cpu -o many.def --report r.json --threads " +
                      std::to_string(threads)),
                exitsWith(0));
    EXPECT_EQ(readJson("r.json").at("threads"), threads);
    EXPECT_TRUE(read("many.def") == read("one.def")) << threads << " threads";
  }
}

TEST_F(Route, ReadsAndWritesGzip) {
  write("tech.lef.gz", read("tech.lef"));
  write("placed.def.gz", read("placed.def"));
  ASSERT_THAT(route("--def placed.def -o plain.def"), exitsWith(0));
  ASSERT_THAT(mikami("route --lef tech.lef.gz --lef cells.lef --def placed.def.gz -o out.def.gz"),
              exitsWith(0));
  constexpr int kFirstByteOfGzip = 0x1f;
  EXPECT_EQ(std::ifstream(folder() / "out.def.gz").get(), kFirstByteOfGzip);
  EXPECT_TRUE(read("out.def.gz") == read("plain.def"));
}

TEST_F(Route, KeepsWiresToTheLayersAskedFor) {
  ASSERT_THAT(route("--def placed.def --layers M2:M3 -o low.def"), exitsWith(0));
  EXPECT_EQ(layersWithWires(readRouted("low.def")), (std::set<std::string>{"M2", "M3"}));

  writeCrossing("crossing.def", "", "");
  ASSERT_THAT(route("--def crossing.def --layers M4:M5 -o high.def"), exitsWith(0));
  EXPECT_EQ(layersWithWires(readRouted("high.def")), (std::set<std::string>{"M4", "M5"}));
}

TEST_F(Route, UsesTheLowestLayerOnlyForPinAccessByDefault) {
  ASSERT_THAT(route("--def placed.def -o routed.def"), exitsWith(0));
  const Design design = readRouted("routed.def");
  const Coord longestStub = design.tech.layers[LayerId{0}].pitch.y;
  for (const Net& net : design.nets) {
    for (const Wire& wire : net.wiring.wires) {
      EXPECT_TRUE(wire.layer != LayerId{0} || manhattan(wire.from, wire.to) <= longestStub);
    }
  }
}

TEST_F(Route, TakesGuidesAsAdvice) {
  // This guide reaches neither pin of its net, and the other net has none.
  write("crossing.guide", "a\n(\n2000 0 4000 1000 M3\n)\n");
  writeCrossing("crossing.def", "", "");
  EXPECT_THAT(route("--def crossing.def --guide crossing.guide -o routed.def"), exitsWith(0));
}

TEST_F(Route, VerifiesEverySearchWithoutChangingTheResult) {
  ASSERT_THAT(route("--def placed.def -o plain.def --report plain.json"), exitsWith(0));
  ASSERT_THAT(route("--def placed.def -o verified.def --report r.json --verify"), exitsWith(0));
  const nlohmann::json report = readJson("r.json");
  EXPECT_GT(report.at("searches"), 0);
  EXPECT_EQ(report.at("verified_searches"), report.at("searches"));
  EXPECT_EQ(readJson("plain.json").at("verified_searches"), 0);
  EXPECT_TRUE(read("verified.def") == read("plain.def"));
}

TEST_F(Route, WritesTheBestResultWhenAPinIsBuried) {
  std::string blockages = "BLOCKAGES 6 ;\n";
  for (const std::string layer : {"M1", "M2", "M3", "M4", "M5", "M6"}) {
    blockages += "- LAYER " + layer + " RECT ( 0 2000 ) ( 1200 4000 ) ;\n";
  }
  writeCrossing("buried.def", "", "", blockages + "END BLOCKAGES");
  const Invocation run = route("--def buried.def -o routed.def --drc-report r.rpt");
  ASSERT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, ContainsRegex("verdict +NOT CLEAN"));
  EXPECT_THAT(read("r.rpt"), ContainsRegex("srcs: .*(net:a|a1|a2)"));
  EXPECT_THAT(read("r.rpt"), Not(ContainsRegex("net:b|b1|b2")));
  EXPECT_THAT(check("--def routed.def"), exitsWith(1));
  EXPECT_THAT(layersWithWires(readRouted("routed.def")), testing::Contains("M2"));
}

TEST_F(Route, RedrawsItsProgressOnlyOnATerminal) {
  const Invocation logged = route("--def placed.def -o routed.def");
  EXPECT_THAT(logged.log, ContainsRegex("pass [0-9]+, [0-9]+ left, [0-9.]+ s\n"));
  EXPECT_THAT(logged.log, Not(HasSubstr("\x1b")));

  int screen = -1;
  int terminal = -1;
  ASSERT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
  writeCrossing("crossing.def", "", "");
  EXPECT_THAT(route(std::string("--def crossing.def -o routed.def 2>") + ttyname(terminal)),
              exitsWith(0));
  close(terminal);
  std::string shown;
  for (char letter = 0; ::read(screen, &letter, 1) == 1;) shown += letter;
  close(screen);
  EXPECT_THAT(shown, ContainsRegex("pass [0-9]+, [0-9]+ left, [0-9.]+ s\r\x1b"));
}

TEST_F(Route, LogsNothingWhenQuiet) {
  const Invocation run = route("--def placed.def -o routed.def --quiet");
  EXPECT_EQ(run.log, "");
  EXPECT_THAT(run.out, ContainsRegex("verdict +clean"));
}

}  // namespace
}  // namespace mikami
