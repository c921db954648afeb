#include "io/view/changes.hpp"

#include "io/view/design_scene.hpp"
#include "tests/io/view/scenes.hpp"

namespace mikami::view {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Scene compared(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  const Design design = samples::designOf(samples::section("NETS", after));
  Scene scene = sceneOf(design, {}, {});
  addChanges(samples::designOf(samples::section("NETS", before)), design, {}, scene);
  return scene;
}

TEST(Changes, AWireWrittenInOtherPiecesIsNone) {
  const Scene scene =
      compared({"a + ROUTED m1 ( 0 0 ) ( 900 * ) via12", "b"},
               {"b", "a + ROUTED m1 ( 900 0 ) via12 NEW m1 ( 900 0 ) ( 400 * ) ( 0 * )"});
  EXPECT_THAT(scene.changes, testing::Optional(IsEmpty()));
}

TEST(Changes, OnlyTheStretchesThatDifferAreDrawn) {
  const Scene scene =
      compared({"a + ROUTED m1 ( 0 0 ) ( 900 * )"},
               {"a + ROUTED m1 ( 0 0 ) ( 300 * ) NEW m1 ( 500 0 ) ( 700 * ) NEW m1 ( 800 0 ) "
                "( 1000 * ) NEW m2 ( 0 0 ) ( 50 * )"});
  EXPECT_THAT(itemsOf(scene, Feature::kRemoved),
              ElementsAre(Box{300, 0, 500, 0}, Box{700, 0, 800, 0}));
  EXPECT_THAT(itemsOf(scene, Feature::kAdded),
              UnorderedElementsAre(Box{900, 0, 1000, 0}, Box{0, 0, 50, 0}));
  EXPECT_THAT(scene.changes,
              testing::Optional(ElementsAre(testing::FieldsAre(NetId{0}, 150, 300))));
}

TEST(Changes, AViaThatMovedIsOne) {
  const Scene scene = compared({"a + ROUTED m1 ( 0 0 ) via12"}, {"a + ROUTED m1 ( 1000 0 ) via12"});
  EXPECT_THAT(scene.changes, testing::Optional(ElementsAre(testing::FieldsAre(NetId{0}, 0, 0))));
  EXPECT_EQ(itemsOf(scene, Feature::kAdded).size(), 3);
  EXPECT_EQ(itemsOf(scene, Feature::kRemoved).size(), 3);
}

TEST(Changes, ANetThatIsGoneKeepsItsName) {
  const Scene scene =
      compared({"old + ROUTED m1 ( 0 0 ) ( 900 * )"}, {"new + ROUTED m1 ( 0 0 ) ( 700 * )"});
  EXPECT_THAT(scene.changes, testing::Optional(ElementsAre(testing::FieldsAre(NetId{0}, 700, 0),
                                                           testing::FieldsAre(NetId{1}, 0, 900))));
  EXPECT_EQ(scene.nets.at(1).name, "old");
}

}  // namespace
}  // namespace mikami::view
