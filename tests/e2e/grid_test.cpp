#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::Not;

class GridCommands : public CommandFixture {
 protected:
  GridCommands() { EXPECT_THAT(mikami("generate --grid 70x45 --nets 12 -o ."), exitsWith(0)); }

  Invocation onGrid(const std::string& command, const std::string& arguments) {
    return mikami(command + " --grid maze.grid --netlist maze.nl " + arguments);
  }
};

TEST_F(GridCommands, CheckAgreesWithRouteAndFindsAMissingNet) {
  ASSERT_THAT(onGrid("route", "-o a.route --verify --report a.json --view a.svg"), exitsWith(0));
  ASSERT_THAT(onGrid("check", "--route a.route --report b.json"), exitsWith(0));
  EXPECT_EQ(readJson("a.json")["cost"], readJson("b.json")["cost"]);
  EXPECT_EQ(readJson("b.json")["routed_nets"], 12);
  EXPECT_THAT(read("a.svg"), HasSubstr("<svg"));
  write("none.route", "0\n");
  const Invocation open = onGrid("check", "--route none.route");
  EXPECT_THAT(open, exitsWith(1));
  EXPECT_THAT(open.out, HasSubstr("Open of net 1 at"));
}

TEST_F(GridCommands, GenerateFollowsItsSeedDensityAndLengths) {
  const std::string first = read("maze.grid");
  EXPECT_EQ(std::ranges::count(first, '-'), 2 * 70 * 45 / 10);
  mikami("generate --grid 70x45 --nets 12 -o .");
  EXPECT_EQ(read("maze.grid"), first);
  mikami("generate --grid 70x45 --nets 12 --seed 2 -o .");
  EXPECT_NE(read("maze.grid"), first);
  mikami("generate --grid 50 --nets 5 --obstacles 0 --lengths 1:1 -o .");
  ASSERT_THAT(onGrid("route", "-o a.route --report a.json"), exitsWith(0));
  const nlohmann::json report = readJson("a.json");
  EXPECT_EQ(report["cells"], 2 * 5 + report["vias"].get<int>());
}

TEST_F(GridCommands, RefuseWrongOptions) {
  EXPECT_THAT(onGrid("route", "-o maze.nl"), failsWith(2, "maze.nl: cannot write"));
  EXPECT_THAT(onGrid("route", "-o a --layers 1:2"), failsWith(2, "excludes"));
  EXPECT_THAT(onGrid("route", "-o a --strategy rows=fast"), failsWith(2, "thread, warp, adaptive"));
  EXPECT_THAT(onGrid("route", "-o a --search lee"), failsWith(2, "cheapest, mikami"));
  EXPECT_THAT(mikami("route -o a"), failsWith(2, "--lef is required"));
  EXPECT_THAT(mikami("generate --grid 9x9 --nets 99 -o ."), failsWith(2, "at most 10 nets"));
  EXPECT_THAT(mikami("generate --grid 20000 -o ."), failsWith(2, "a layer may have"));
  EXPECT_THAT(mikami("generate --grid 50 --lengths 9 -o ."), failsWith(2, "a weight"));
}

TEST_F(GridCommands, ProfileWritesEveryFormAndKeepsANameAsText) {
  write("<b>.grid", read("maze.grid"));
  const Invocation run =
      mikami("profile --grid '<b>.grid' --netlist maze.nl --backend cpu --repeats 1 -o p");
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.out, HasSubstr("serial Mikami"));
  const nlohmann::json profile = readJson("p/profile.json");
  EXPECT_EQ(profile["searches"][0]["router"], "serial Lee");
  EXPECT_EQ(profile["searches"][0]["speedup"], 1);
  EXPECT_TRUE(profile["searches"][2]["microseconds"].is_null());
  EXPECT_GT(profile["searches"][2]["levels"], 0);
  EXPECT_EQ(profile["routings"].back()["strategy"], "boundary=none");
  EXPECT_EQ(std::ranges::count(read("p/searches.csv"), '\n'), profile["searches"].size() + 1);
  EXPECT_THAT(read("p/profile.html"),
              testing::AllOf(HasSubstr("<svg"), HasSubstr("&lt;b&gt;"), Not(HasSubstr("<b>"))));
}

using DesignStrategies = CommandFixture;

TEST_F(DesignStrategies, TheClassicSearchRoutesADesignCleanAndVerified) {
  ASSERT_THAT(route("--def placed.def -o a.def --search mikami --verify"), exitsWith(0));
  ASSERT_THAT(route("--def placed.def -o b.def"), exitsWith(0));
  ASSERT_THAT(route("--def placed.def -o c.def --strategy memory=pitched"), exitsWith(0));
  EXPECT_NE(read("a.def"), read("b.def"));
  EXPECT_EQ(read("b.def"), read("c.def"));
}

TEST_F(DesignStrategies, AProfileTakesTheChosenOnes) {
  ASSERT_THAT(
      mikami("profile --lef tech.lef --lef cells.lef --def placed.def --backend cpu --searches 50 "
             "--strategy probes=plain --strategy order=longest -o p"),
      exitsWith(0));
  const nlohmann::json profile = readJson("p/profile.json");
  EXPECT_LE(profile["replayed_searches"], 50);
  EXPECT_EQ(profile["searches"][2]["router"], "probes=plain");
  EXPECT_EQ(profile["routings"][1]["strategy"], "order=longest");
}

}  // namespace
}  // namespace mikami
