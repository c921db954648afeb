#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <sstream>

#include "io/design_files.hpp"
#include "io/text/files.hpp"
#include "router/check/checker.hpp"
#include "tests/support/real_designs.hpp"

namespace mikami {
namespace {

namespace fs = std::filesystem;

/// The places in one of OpenROAD's reports.
std::vector<LayerBox> placesIn(const fs::path& report, const Technology& tech) {
  std::string text = readFile(report);
  std::ranges::replace_if(
      text, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
  std::istringstream words(text);
  const auto point = [&] {
    std::string sign;
    double x = 0;
    double y = 0;
    words >> sign >> x >> y;
    return Point{static_cast<Coord>(std::lround(x * tech.unitsPerMicron)),
                 static_cast<Coord>(std::lround(y * tech.unitsPerMicron))};
  };
  std::vector<LayerBox> places;
  for (std::string word; words >> word;) {
    if (word != "bbox") continue;
    const Point low = point();
    const Box box = boxOf(low, point());
    words >> word >> word >> word;  // on Layer NAME
    const auto layer = std::ranges::find(tech.layers, word, &Layer::name) - tech.layers.begin();
    places.push_back({static_cast<LayerId>(layer), box});
  }
  return places;
}

class RoutedDesign : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!fs::exists(designsFolder())) GTEST_SKIP() << "no real designs: set MIKAMI_DESIGNS";
  }

  Verdict check(const std::string& folder, const std::string& name) {
    design_ = readDesign({lefsOf(name), designsFolder() / folder / (name + ".def.gz"), {}}).design;
    const std::vector<Shape> shapes = flatten(design_);
    return Checker(design_, shapes).check({});
  }

  Design design_;
};

using CleanDesign = RoutedDesign;
using DirtyDesign = RoutedDesign;

TEST_P(CleanDesign, Passes) {
  const Verdict verdict = check("clean", GetParam());
  EXPECT_EQ(verdict.violations.size(), 0);
  EXPECT_THAT(verdict.unknownRules, testing::IsEmpty());
}

// OpenROAD leaves out `WITHIN` between two line ends, and so passes these; see docs/rules.md.
TEST_F(RoutedDesign, Asap7GcdHasLineEndsTooCloseOnNeighbouringTracks) {
  const Verdict verdict = check("clean", "asap7_gcd");
  EXPECT_EQ(verdict.violations.size(), 24);
  for (const Violation& v : verdict.violations) {
    EXPECT_EQ(v.kind, ViolationKind::kEndOfLine);
    const EndOfLineRule& rule = design_.tech.layers[v.layer].rules.basic.endOfLines.front();
    const Box common = overlap(v.first.box, v.second.box);
    EXPECT_THAT(-common.dx(), testing::AllOf(testing::Gt(0), testing::Lt(rule.endToEndSpace)));
    EXPECT_THAT(-common.dy(), testing::AllOf(testing::Gt(0), testing::Lt(rule.within)));
  }
}

TEST_P(DirtyDesign, IsMarkedWhereverItsReportSays) {
  const Verdict verdict = check("dirty", GetParam());
  const std::vector<LayerBox> places =
      placesIn(designsFolder() / "dirty" / (GetParam() + ".rpt.gz"), design_.tech);
  EXPECT_FALSE(places.empty());
  for (const LayerBox& place : places) {
    const auto marksIt = [&](const Violation& v) {
      return v.layer == place.layer && touches(v.box, place.box);
    };
    EXPECT_TRUE(std::ranges::any_of(verdict.violations, marksIt))
        << place.box.xlo << ' ' << place.box.ylo << " on " << design_.tech.layers[place.layer].name;
  }
}

std::string designName(const testing::TestParamInfo<std::string>& info) { return info.param; }

INSTANTIATE_TEST_SUITE_P(Real, CleanDesign,
                         testing::Values("asap7_nvdla_m_innovus", "gf180_pll", "ihp_counter_ndr",
                                         "ihp_lut4ab", "ispd18_test1", "ispd19_test1", "ng45_aes",
                                         "ng45_gcd", "sky130hd_gcd", "sky130hd_ndr",
                                         "sky130hd_storage_sram"),
                         designName);
INSTANTIATE_TEST_SUITE_P(Real, DirtyDesign,
                         testing::Values("asap7_gcd", "ispd18_test1", "ispd19_test1", "ng45_gcd",
                                         "sky130hd_gcd"),
                         designName);

}  // namespace
}  // namespace mikami
