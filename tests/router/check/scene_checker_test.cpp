#include "router/check/scene_checker.hpp"

#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

/// A wire of net A, and a pin 60 units beside it.
std::vector<Shape> wireAndPin(Point at) {
  return {{moved(Box{0, 0, 1000, 100}, at), kM1, ShapeKind::kRouted, indexOf(kA)},
          {moved(Box{0, 160, 1000, 260}, at), kM1, ShapeKind::kPin, indexOf(kB)}};
}

TEST(SceneChecker, TellsApartScenesThatDifferOnlyInWhatTheRulesSee) {
  Sketch s(kM1, {"SPACING 0.05"});
  s.design.tech.manufacturingGrid = 10;
  s.design.blockages.resize(2);
  s.design.blockages[1].spacing = 70;
  s.design.tech.wireRules.emplace_back().layers.resize(s.design.tech.layers.size());
  s.design.tech.wireRules.back().layers[kM1].spacing = 70;
  s.design.nets[kC].rule = WireRuleId{0};
  SceneChecker checker(s.design);
  const auto isCleanWith = [&checker](auto change) {
    std::vector<Shape> scene = wireAndPin({500, 500});
    change(scene[0], scene[1]);
    return checker.isClean(scene);
  };
  const auto blockage = [](int32_t item) {
    return [item](Shape&, Shape& other) {
      other.kind = ShapeKind::kBlockage;
      other.item = item;
    };
  };
  const auto touching = [](NetId owner) {
    return [owner](Shape& wire, Shape& pin) {
      pin.box = moved(wire.box, Point{1000, 0});
      pin.owner = indexOf(owner);
    };
  };

  EXPECT_TRUE(checker.isClean(wireAndPin({})));
  EXPECT_TRUE(checker.isClean(wireAndPin({-70, 3000})));
  EXPECT_FALSE(checker.isClean(wireAndPin({5, 0})));
  EXPECT_FALSE(isCleanWith([](Shape& wire, Shape&) { wire.owner = indexOf(kC); }));
  EXPECT_TRUE(isCleanWith(blockage(0)));
  EXPECT_FALSE(isCleanWith(blockage(1)));
  EXPECT_TRUE(isCleanWith(touching(kA)));
  EXPECT_FALSE(isCleanWith(touching(kB)));
}

TEST(SceneChecker, ACopyGivesTheSameVerdictsAndOutlivesItsOriginal) {
  const Sketch s(kM1, {"SPACING 0.05"});
  std::vector<Shape> crowded = wireAndPin({0, 0});
  crowded[1].box = moved(crowded[1].box, {0, -20});
  auto original = std::make_unique<SceneChecker>(s.design);
  SceneChecker copy(*original);
  EXPECT_FALSE(original->isClean(crowded));
  original.reset();
  EXPECT_FALSE(copy.isClean(crowded));
  EXPECT_TRUE(copy.isClean(wireAndPin({0, 0})));
}

}  // namespace
}  // namespace mikami::sketch
