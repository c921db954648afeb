#include <set>

#include "io/view/design_scene.hpp"
#include "io/view/grid_scene.hpp"
#include "io/view/selection.hpp"
#include "tests/io/view/scenes.hpp"

namespace mikami::view {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Metal = std::multiset<std::tuple<LayerId, Coord, Coord, Coord, Coord, NetId>>;

constexpr Box kLineOfA{0, 100, 900, 100};
constexpr Box kLineOfB{5000, 4000, 5000, 6000};

Design twoNets() {
  return samples::designOf(
      samples::section("COMPONENTS", {"u1 INV + PLACED ( 0 0 ) N", "u2 INV + PLACED ( 3000 0 ) FW",
                                      "u3 INV + PLACED ( 6000 0 ) N"}) +
      samples::section("SPECIALNETS", {"VDD ( * VDD ) + ROUTED m3 400 ( 0 8000 ) ( 9000 * )"}) +
      samples::section("NETS", {"a ( u1 Y ) ( u2 A ) + ROUTED m1 ( 0 100 10 ) ( 900 * ) via12 E",
                                "b ( u3 A ) + ROUTED m3 ( 5000 6000 ) ( * 4000 0 ) "
                                "RECT ( 0 0 70 300 )"}));
}

Scene twoNetsWithAShortOnB() {
  const Design design = twoNets();
  const auto b = static_cast<int32_t>(&samples::netNamed(design, "b") - design.nets.data());
  const Shape ofB{kLineOfB, samples::kM3, ShapeKind::kRouted, b};
  Verdict verdict;
  verdict.violations = {{ViolationKind::kShort, samples::kM3, kLineOfB, ofB, ofB}};
  return sceneOf(design, {}, verdict);
}

NetId netNamed(const Scene& scene, const std::string& name) {
  return static_cast<NetId>(std::ranges::find(scene.nets, name, &SceneNet::name) -
                            scene.nets.begin());
}

TEST(Scene, DrawsTheVeryMetalThatTheCheckerSees) {
  const Design design = twoNets();
  Metal expected;
  for (const Shape& s : flatten(design)) {
    const NetId net = s.owner < design.nets.count() ? NetId{s.owner} : NetId::kNone;
    expected.emplace(s.layer, s.box.xlo, s.box.ylo, s.box.xhi, s.box.yhi, net);
  }
  Metal drawn;
  const Scene scene = sceneOf(design, {}, {});
  for (const Batch& batch : scene.batches) {
    if (batch.feature == Feature::kCell) continue;
    for (const Item& item : batch.items) {
      for (const LayerBox& part : batch.parts) {
        const Box box = shapeOf(item, part);
        drawn.emplace(part.layer, box.xlo, box.ylo, box.xhi, box.yhi, item.net);
      }
    }
  }
  EXPECT_GT(drawn.size(), 10);
  EXPECT_EQ(drawn, expected);
}

TEST(Scene, CountsTheRoutersWiresWithTheInputs) {
  const Design design = twoNets();
  const NetId a = netNamed(sceneOf(design, {}, {}), "a");
  Routing added(design.nets.size());
  added[a].wires = {{samples::kM2, {900, 100}, {900, 600}, 100, 50, 50}};
  const Scene scene = sceneOf(design, added, {});
  EXPECT_THAT(scene.nets[a], testing::FieldsAre("a", 2, 1400, 1));
  EXPECT_EQ(scene.layers[samples::kM2].wireLength, 500);
}

TEST(Scene, AnUnknownRuleIsNotClean) {
  Verdict verdict;
  verdict.unknownRules = {"m1: MADEUP"};
  const Scene scene = sceneOf(twoNets(), {}, verdict);
  EXPECT_FALSE(scene.isClean);
  EXPECT_EQ(scene.verdict, "0 violations, 1 unknown rule");
}

TEST(Selection, OfLayersKeepsTheirPartsOfAVia) {
  Scene scene = twoNetsWithAShortOnB();
  keepLayers(samples::kM1, samples::kM1, scene);
  EXPECT_THAT(itemsOf(scene, Feature::kWire), ElementsAre(kLineOfA));
  EXPECT_EQ(std::ranges::find(scene.batches, Feature::kVia, &Batch::feature)->parts.size(), 1);
  EXPECT_EQ(itemsOf(scene, Feature::kCell).size(), 3);
  EXPECT_THAT(scene.markers, IsEmpty());
  EXPECT_EQ(scene.verdict, "1 violation");
}

TEST(Selection, OfNetsKeepsTheirViolationsAndAllPins) {
  for (const std::string name : {"a", "b"}) {
    Scene scene = twoNetsWithAShortOnB();
    keepNets({netNamed(scene, name)}, scene);
    EXPECT_EQ(itemsOf(scene, Feature::kWire).front(), name == "a" ? kLineOfA : kLineOfB);
    EXPECT_EQ(scene.markers.size(), name == "a" ? 0 : 1);
    EXPECT_EQ(itemsOf(scene, Feature::kPin).size(), 6);
  }
}

TEST(Selection, OfARegionKeepsAWireThatOnlyItsWidthReaches) {
  Scene scene = twoNetsWithAShortOnB();
  keepRegion({5010, 5000, 5500, 5500}, scene);
  EXPECT_THAT(itemsOf(scene, Feature::kWire), ElementsAre(kLineOfB));
  EXPECT_THAT(itemsOf(scene, Feature::kCell), IsEmpty());
}

TEST(GridScene, JoinsCellsIntoWiresAndMarksFaults) {
  const GridBenchmark grid{
      3, 2, 0, 0, {1, 1, 1, -1, -1, 4, 1, 1, 1, 1, 1, 1}, {{7, {0, 0, 0}, {1, 2, 1}}}};
  GridRouting routing{{{0, 0, 0}, {0, 1, 0}, {0, 2, 0}, {2, 2, 0}, {1, 2, 0}, {1, 2, 1}}};
  Scene scene = sceneOf(grid, layoutOf(grid, routing), checkGrid(grid, routing));
  EXPECT_THAT(itemsOf(scene, Feature::kWire),
              ElementsAre(Box{10, 10, 50, 10}, Box{50, 10, 50, 30}));
  EXPECT_THAT(itemsOf(scene, Feature::kVia), ElementsAre(Box{50, 10, 50, 10}));
  EXPECT_THAT(itemsOf(scene, Feature::kObstruction), ElementsAre(Box{0, 20, 40, 40}));
  EXPECT_THAT(itemsOf(scene, Feature::kDearCell), ElementsAre(Box{40, 20, 60, 40}));
  EXPECT_EQ(scene.verdict, "clean, cost 5");

  routing[0].clear();
  scene = sceneOf(grid, layoutOf(grid, routing), checkGrid(grid, routing));
  EXPECT_THAT(scene.markers, ElementsAre(testing::Field(&Marker::sources, "net:7")));
}

}  // namespace
}  // namespace mikami::view
