#include <gmock/gmock.h>

#include "io/design_files.hpp"
#include "router/assess/blocked_pins.hpp"
#include "router/assess/congestion.hpp"
#include "router/assess/contest_terms.hpp"
#include "tools/generate/process.hpp"

namespace mikami {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

constexpr auto kM2 = LayerId{2};
constexpr auto kM3 = LayerId{4};

/// In the generated technology: M2 has tracks at x = 100 + 200 i, and M3 at y = 90 + 180 i.
Design designWith(const std::string& sections, const std::string& guides = "") {
  const std::string def =
      "DESIGN d ; UNITS DISTANCE MICRONS 1000 ; DIEAREA ( 0 0 ) ( 50000 50000 ) ;\n" + sections +
      "\nEND DESIGN\n";
  return parseDesign({{"lef", generate::technologyLefText()}}, {"def", def},
                     {guides.empty() ? "" : "guide", guides})
      .design;
}

ContestTerms termsOf(const std::string& wiring, const std::string& guides = "",
                     const std::string& tracks = "") {
  return measureContestTerms(
      designWith(tracks + "NETS 1 ; - a + ROUTED " + wiring + " ; END NETS", guides), {});
}

TEST(ContestTerms, AreZeroOnTheTracks) {
  EXPECT_THAT(termsOf("M2 ( 100 90 ) ( * 990 ) V2_VH ( 2100 * )"), FieldsAre(0, 0, 0, 0, 0, false));
}

TEST(ContestTerms, CountWrongWayAndOffTrackApart) {
  EXPECT_THAT(termsOf("M2 ( 100 300 ) ( 700 * )"), FieldsAre(0, 0, 0, 0, 600, false));
  EXPECT_THAT(termsOf("M2 ( 105 990 ) ( * 90 ) V2_VH"), FieldsAre(0, 0, 900, 1, 0, false));
  EXPECT_THAT(termsOf("M2 ( 100 95 ) V2_VH"), FieldsAre(0, 0, 0, 1, 0, false));
}

TEST(ContestTerms, TakeTheTracksOfTheDefAsFarAsTheyGo) {
  const std::string tracks = "TRACKS X 50 DO 2 STEP 500 LAYER M2 ;\n";
  EXPECT_EQ(termsOf("M2 ( 550 0 ) ( * 900 )", "", tracks).offTrackWire, 0);
  EXPECT_EQ(termsOf("M2 ( 1050 0 ) ( * 900 )", "", tracks).offTrackWire, 900);
  EXPECT_EQ(termsOf("M2 ( 100 0 ) ( * 900 )", "", tracks).offTrackWire, 900);
}

TEST(ContestTerms, TakeTheUnionOfTheGuidesOnTheWiresLayer) {
  const std::string guides =
      "a\n(\n0 0 1000 200 M3\n500 0 1500 200 M3\n600 0 700 200 M3\n3000 0 3500 200 M3\n"
      "4000 0 6000 200 M2\n)\n";
  EXPECT_THAT(termsOf("M3 ( 5100 90 ) ( 100 * )", guides), FieldsAre(3100, 0, 0, 0, 0, true));
  EXPECT_EQ(termsOf("M2 ( 100 90 ) V2_VH NEW M2 ( 4100 90 ) V2_VH", guides).outOfGuideVias, 0);
  EXPECT_EQ(termsOf("M2 ( 2100 90 ) V2_VH", guides).outOfGuideVias, 1);
}

TEST(ContestTerms, AddUpOverManyNetsAndTheRoutersWires) {
  Design design = designWith("");
  design.nets.resize(5000);
  const Routing added(5000, {{{kM2, {0, 300}, {10, 300}}}, {}, {}});
  EXPECT_EQ(measureContestTerms(design, added).wrongWayWire, 50'000);
}

Violation shortAt(Point at, LayerId layer, int32_t secondNet = 1) {
  const Box box = grown(boxOf(at), 40);
  return {ViolationKind::kShort,
          layer,
          box,
          {box, layer, ShapeKind::kRouted, 0},
          {box, layer, ShapeKind::kRouted, secondNet}};
}

TEST(Congestion, GroupsNearbyViolationsBetweenNetsWithTheWorstFirst) {
  const std::vector violations{shortAt({-30000, 0}, kM2), shortAt({20000, 20000}, kM3),
                               shortAt({22000, 21000}, kM2), shortAt({24000, 20000}, kM3),
                               shortAt({40000, 0}, kM2, 0)};
  EXPECT_THAT(findCongestedRegions(designWith("").tech, violations),
              ElementsAre(FieldsAre(Box{19960, 19960, 24040, 21040}, ElementsAre(kM2, kM3), 3),
                          FieldsAre(Box{-30040, -40, -29960, 40}, ElementsAre(kM2), 1)));
}

/// Net `a` has pins at (1000, 1000) and (40000, 1000) on M2.
std::vector<BlockedPin> blockedPinsWith(const std::string& blockages, const std::string& wiring) {
  const Design design = designWith(
      "PINS 2 ; - far + NET a + LAYER M2 ( 0 0 ) ( 200 200 ) + PLACED ( 40000 1000 ) N ;\n"
      "- near + NET a + LAYER M2 ( 0 0 ) ( 200 200 ) + PLACED ( 1000 1000 ) N ; END PINS\n"
      "BLOCKAGES 1 ; " +
      blockages +
      " END BLOCKAGES\n"
      "NETS 1 ; - a ( PIN far ) ( PIN near ) " +
      wiring + " ; END NETS");
  const std::vector<Shape> fixed = flatten(design);
  return findBlockedPins(design, fixed, Checker(design, fixed).check({}).violations);
}

auto isBlockage(int32_t number) { return testing::Field(&Shape::item, number); }

TEST(BlockedPins, AnOpenNamesWhatCoversThePinAndThenWhatIsNear) {
  const std::vector<BlockedPin> pins = blockedPinsWith(
      "- LAYER M2 RECT ( 1300 0 ) ( 1400 2000 ) ; - LAYER M3 RECT ( 0 0 ) ( 2000 2000 ) ;"
      "- LAYER M5 RECT ( 0 0 ) ( 2000 2000 ) ; - LAYER M2 RECT ( 9000 0 ) ( 9100 2000 ) ;",
      "");
  ASSERT_EQ(pins.size(), 1U);
  EXPECT_EQ(pins[0].pin.box.xlo, 1000);
  EXPECT_THAT(pins[0].blockers, ElementsAre(isBlockage(1), isBlockage(0)));
}

TEST(BlockedPins, AnOpenLooksFurtherIfNothingIsNear) {
  EXPECT_THAT(blockedPinsWith("- LAYER M2 RECT ( 5000 0 ) ( 5100 2000 ) ;", "").at(0).blockers,
              ElementsAre(isBlockage(0)));
}

TEST(BlockedPins, AViolationCountsOnlyAtAPin) {
  const std::string wire = "+ ROUTED M2 ( 1100 1100 ) ( 40100 * )";
  const std::vector<BlockedPin> pins =
      blockedPinsWith("- LAYER M2 RECT ( 1400 0 ) ( 1500 2000 ) ;", wire);
  ASSERT_EQ(pins.size(), 1U);
  EXPECT_EQ(pins[0].kind, ViolationKind::kShort);
  EXPECT_THAT(pins[0].blockers, ElementsAre(isBlockage(0)));
  EXPECT_THAT(blockedPinsWith("- LAYER M2 RECT ( 9000 0 ) ( 9100 2000 ) ;", wire), IsEmpty());
}

TEST(BlockedPins, TwoWiresOfOneNetThatAreTooCloseBlameNoPin) {
  EXPECT_THAT(blockedPinsWith("- LAYER M5 RECT ( 0 0 ) ( 200 200 ) ;",
                              "+ ROUTED M2 ( 1100 1100 ) ( 40100 * ) "
                              "NEW M2 ( 1400 1220 ) ( 2400 * )"),
              IsEmpty());
}

}  // namespace
}  // namespace mikami
