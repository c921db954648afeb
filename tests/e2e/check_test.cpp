#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using Check = CommandFixture;

constexpr const char* kStraightA = "+ ROUTED M3 ( 300 2970 ) ( 5700 * )";
constexpr const char* kStraightB = "+ ROUTED M2 ( 3100 270 ) ( * 5670 )";

TEST_F(Check, PassesCleanWiresAndMeasuresThem) {
  writeCrossing("routed.def", kStraightA, kStraightB);
  ASSERT_THAT(check("--def routed.def --report r.json --drc-report r.rpt"), exitsWith(0));
  const nlohmann::json report = readJson("r.json");
  EXPECT_EQ(report.at("clean"), true);
  EXPECT_EQ(report.at("route__wirelength"), 10.8);
  EXPECT_EQ(report.at("route__vias"), 0);
  EXPECT_EQ(read("r.rpt"), "");
}

TEST_F(Check, ReportsAShortInOpenRoadsForm) {
  const std::string onM3 =
      "+ ROUTED M2 ( 3100 270 ) V2_VH NEW M3 ( 3100 270 ) ( * 5670 ) NEW M2 ( 3100 5670 ) V2_VH";
  writeCrossing("routed.def", kStraightA, onM3);
  const Invocation run = check("--def routed.def --report r.json --drc-report r.rpt");
  ASSERT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, HasSubstr("Short: net:a net:b at (3.0600, 2.9300)"));
  EXPECT_THAT(read("r.rpt"),
              HasSubstr("violation type: Short\n\tsrcs: net:a net:b\n"
                        "\tbbox = (3.0600, 2.9300) - (3.1400, 3.0100) on Layer M3\n"));
  EXPECT_EQ(readJson("r.json").at("violations_by_type").at("Short"), 1);
  EXPECT_EQ(readJson("r.json").at("route__vias"), 2);
}

TEST_F(Check, CountsAnUnroutedNet) {
  writeCrossing("routed.def", kStraightA, "");
  ASSERT_THAT(check("--def routed.def --report r.json"), exitsWith(1));
  EXPECT_EQ(readJson("r.json").at("route__drc_errors"), 1);
}

TEST_F(Check, KeepsTheSummaryOutOfAReportOnStandardOutput) {
  writeCrossing("routed.def", kStraightA, kStraightB);
  const Invocation run = check("--def routed.def --report /dev/stdout");
  EXPECT_EQ(nlohmann::json::parse(run.out).at("clean"), true);
  EXPECT_THAT(run.log, ContainsRegex("verdict +clean"));
}

class CheckWithRule : public CommandFixture {
 protected:
  Invocation checkCleanWiresWith(const std::string& ruleOfM3) {
    std::string tech = read("tech.lef");
    write("tech.lef", tech.insert(tech.find("END M3"), ruleOfM3 + "\n"));
    writeCrossing("routed.def", kStraightA, kStraightB);
    return check("--def routed.def --report r.json");
  }
};

TEST_F(CheckWithRule, AnUnknownGeometricRuleIsNotClean) {
  const Invocation run = checkCleanWiresWith("PROPERTY LEF58_MADEUP \"MADEUP 0.1 ;\" ;");
  ASSERT_THAT(run, exitsWith(1));
  EXPECT_THAT(run.out, ContainsRegex("unknown rules .*MADEUP"));
  EXPECT_THAT(readJson("r.json").at("unknown_rules").dump(), HasSubstr("MADEUP"));
}

TEST_F(CheckWithRule, AnAntennaRuleIsNamedBesideTheVerdict) {
  const Invocation run = checkCleanWiresWith("ANTENNAAREAMINUSDIFF 4 ;");
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.out, ContainsRegex("not checked .*(ANTENNA|antenna)"));
  EXPECT_EQ(readJson("r.json").at("unchecked_rules").size(), 1);
}

}  // namespace
}  // namespace mikami
