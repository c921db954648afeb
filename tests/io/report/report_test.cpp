#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "io/report/drc_report.hpp"
#include "io/report/json_report.hpp"
#include "io/report/summary.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr auto kMetal1 = LayerId{0};
constexpr auto kMetal2 = LayerId{2};

/// Net `a` has 1 micron of its own on `m1` and a via; net `b` has nothing.
Design twoNets() {
  Design design;
  design.name = "pair";
  design.tech.unitsPerMicron = 2000;
  for (const std::string name : {"m1", "cut", "m2"}) {
    Layer& layer = design.tech.layers.emplace_back();
    layer.name = name;
    layer.isCut = name == "cut";
  }
  design.nets.resize(2);
  design.nets[NetId{1}].name = "b";
  Net& a = design.nets[NetId{0}];
  a.name = "a";
  a.pins.resize(2);
  a.wiring.wires.push_back({kMetal1, {2000, 0}, {0, 0}, 140, 70, 70});
  a.wiring.vias.emplace_back();
  return design;
}

Violation violationOf(ViolationKind kind, int32_t firstNet, int32_t secondNet) {
  Violation violation{kind, kMetal2, {-1000, 1, 3000, 140}, {}, {}};
  violation.first.owner = firstNet;
  violation.second.owner = secondNet;
  return violation;
}

RunReport reportWithShorts(const Design& design, size_t shorts) {
  RunReport report;
  report.wiring = measureWiring(design, {});
  report.verdict.violations.assign(shorts, violationOf(ViolationKind::kShort, 0, 1));
  report.effort = {"cpu", 3, 40, 0};
  report.stages = {{"read", 0.25}, {"search", 1}, {"search", 0.5}};
  report.checksum = "0123abcd";
  return report;
}

TEST(WiringTotals, AreTheCentreLinesOfOldAndNewWiresInNets) {
  Design design = twoNets();
  design.nets[NetId{0}].specialWiring.wires.push_back({kMetal1, {0, 0}, {0, 9000}, 400, 0, 0});
  Routing added(2);
  added[NetId{1}].wires.push_back({kMetal2, {0, -100}, {0, 500}, 140, 70, 70});
  added[NetId{1}].vias.resize(2);
  added[NetId{1}].patches.push_back({kMetal2, {0, 0, 140, 800}});

  const WiringTotals totals = measureWiring(design, added);
  EXPECT_EQ(totals.length, 2600);
  EXPECT_THAT(totals.lengthByLayer, testing::ElementsAre(2000, 0, 600));
  EXPECT_EQ(totals.vias, 3);
}

TEST(Antennas, AreListedApartFromTheVerdict) {
  Design design = twoNets();
  Macro macro;
  macro.pins.emplace_back().name = "A";
  const InstanceId cell = design.instances.add({"u1", design.tech.macros.add(macro), {}});
  RunReport report = reportWithShorts(design, 0);
  report.verdict.antennas.push_back({NetId{0}, {cell, 0}, kMetal2, 500, 400});
  const auto json = nlohmann::json::parse(jsonReportText(design, report));
  EXPECT_EQ(json.at("clean"), true);
  EXPECT_EQ(json.at("antennas").at(0).at("instance"), "u1");
  EXPECT_EQ(json.at("antennas").at(0).at("ratio"), 500);
  EXPECT_THAT(summaryText(design, report), testing::ContainsRegex("antennas +1, counted apart"));
}

TEST(Checksum, IsCrc32) {
  EXPECT_EQ(checksumOf("123456789"), "cbf43926");  // The check value of its definition.
  EXPECT_EQ(checksumOf(""), "00000000");
}

TEST(DrcReport, HasThreeLinesForEachViolationAndNamesAnOwnerOnce) {
  const std::vector violations = {violationOf(ViolationKind::kShort, 0, 1),
                                  violationOf(ViolationKind::kMinArea, 1, 1)};
  EXPECT_EQ(drcReportText(twoNets(), violations),
            "violation type: Short\n\tsrcs: net:a net:b\n"
            "\tbbox = (-0.5000, 0.0005) - (1.5000, 0.0700) on Layer m2\n"
            "violation type: Min Area\n\tsrcs: net:b\n"
            "\tbbox = (-0.5000, 0.0005) - (1.5000, 0.0700) on Layer m2\n");
}

TEST(JsonReport, UsesOpenRoadsKeys) {
  const Design design = twoNets();
  const auto json = nlohmann::json::parse(jsonReportText(design, reportWithShorts(design, 2)));
  EXPECT_EQ(json.at("route__net"), 1);
  EXPECT_EQ(json.at("route__wirelength"), 1.0);
  EXPECT_EQ(json.at("route__vias"), 1);
  EXPECT_EQ(json.at("route__drc_errors"), 2);
  EXPECT_EQ(json.at("clean"), false);
  EXPECT_EQ(json.at("violations_by_type").dump(), R"({"Short":2})");
  EXPECT_EQ(json.at("wirelength_by_layer").dump(), R"({"m1":1.0,"m2":0.0})");
  EXPECT_EQ(json.at("seconds_by_stage").dump(), R"({"read":0.25,"search":1.5})");
  EXPECT_EQ(json.at("backend"), "cpu");
  EXPECT_EQ(json.at("checksum"), "0123abcd");
}

TEST(JsonReport, ReplacesBytesThatAreNotUtf8) {
  Design design = twoNets();
  design.name = "caf\xe9";
  const auto json = nlohmann::json::parse(jsonReportText(design, reportWithShorts(design, 0)));
  EXPECT_EQ(json.at("design"), "caf\uFFFD");
}

TEST(Summary, ShowsTheFirstViolationsAndCountsThemAll) {
  const Design design = twoNets();
  const std::string text = summaryText(design, reportWithShorts(design, 13));
  EXPECT_THAT(text, HasSubstr("Short: net:a net:b at (-0.5000, 0.0005)"));
  EXPECT_THAT(text, HasSubstr("and 3 more"));
  EXPECT_THAT(text, ContainsRegex("violations +13\n  Short +13\nverdict +NOT CLEAN\n"));
  EXPECT_THAT(text, ContainsRegex("wire length +1.0 um\nvias +1\n"));
  EXPECT_THAT(text, ContainsRegex("back end +cpu\n"));
  EXPECT_THAT(text, ContainsRegex("  read +0.250 s\n"));
}

}  // namespace
}  // namespace mikami
