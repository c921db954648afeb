#include "router/model/errors.hpp"
#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

LayerRules rulesOf(LayerId layer, std::initializer_list<std::string_view> statements) {
  return Sketch(layer, statements).design.tech.layers[layer].rules;
}

TEST(RuleReader, SortsStatementsIntoIgnoredUncheckedAndUnknown) {
  const LayerRules rules = rulesOf(
      kM1, {"RESISTANCE RPERSQ 0.1", "PROPERTY note \"SPACING 1\"", "AntennaAreaMinusDiff 4",
            "SPACING 0.2 NOTCHLENGTH 0.1", "SPACING 0.3 NOTCHLENGTH 0.2",
            R"(PROPERTY LEF58_AREA "AREA 0.5 EXCEPTMINWIDTH 0.1 ;")",
            R"(PROPERTY LEF58_MINWIDTH "MINWIDTH WRONGDIRECTION ;")"});
  EXPECT_THAT(rules.unchecked, ElementsAre("ANTENNAAREAMINUSDIFF"));
  EXPECT_THAT(rules.unknown, ElementsAre("SPACING NOTCHLENGTH", "LEF58_AREA", "LEF58_MINWIDTH"));
  EXPECT_EQ(rules.basic.spacing, 0);
  EXPECT_EQ(rules.basic.minArea, 0);
}

TEST(RuleReader, APropertyHoldsSeveralStatementsAndComments) {
  const LayerRules rules =
      rulesOf(kV1, {"PROPERTY LEF58_CUTCLASS \"\n# not; this\n"
                    "CUTCLASS A WIDTH 0.1;cutclass B WIDTH 0.2 CUTS 4 ; # end\""});
  EXPECT_THAT(rules.unknown, IsEmpty());
  ASSERT_EQ(rules.cut.classes.size(), 2);
  EXPECT_EQ(rules.cut.classes[1].cuts, 4);
}

TEST(RuleReader, AMalformedStatementIsAnInputError) {
  EXPECT_THROW(rulesOf(kM1, {"SPACING"}), InputError);
  EXPECT_THROW(rulesOf(kM1, {"AREA wide"}), InputError);
  EXPECT_THROW(rulesOf(kM1, {"SPACINGTABLE PARALLELRUNLENGTH 0 1 WIDTH 0 0.1"}), InputError);
}

TEST(Verdict, AnUnknownRuleCountsOnlyOnALayerInUse) {
  const Sketch s(kM2, {"PROTRUSIONWIDTH 0.3 LENGTH 0.6 WIDTH 1.2", "MAXIMUMDENSITY 70"});
  EXPECT_TRUE(s.with(kA, kM1, {0, 0, 500, 100}).verdict().isClean());
  const Verdict verdict = s.with(kA, kM2, {0, 0, 500, 100}).verdict();
  EXPECT_FALSE(verdict.isClean());
  EXPECT_THAT(verdict.unknownRules, ElementsAre("PROTRUSIONWIDTH LENGTH WIDTH on M2"));
  EXPECT_THAT(verdict.uncheckedRules, ElementsAre("MAXIMUMDENSITY"));
}

}  // namespace
}  // namespace mikami::sketch
