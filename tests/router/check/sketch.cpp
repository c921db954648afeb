#include "tests/router/check/sketch.hpp"

#include <algorithm>

#include "io/lef/rule_reader.hpp"
#include "router/check/scene_checker.hpp"

namespace mikami::sketch {
namespace {

constexpr Coord kHalfDie = 100'000;

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const bool isQuoted = text.front() == '"';
    if (isQuoted) text.remove_prefix(1);
    const size_t length = std::min(text.find_first_of(isQuoted ? "\"" : " \n"), text.size());
    if (length > 0) words.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return words;
}

bool needsWholeDesign(const Violation& v) {
  return v.kind == ViolationKind::kOpen || v.kind == ViolationKind::kMinArea ||
         v.kind == ViolationKind::kMinSize || v.kind == ViolationKind::kOffTrack ||
         v.kind == ViolationKind::kOutsideDie;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Marker& marker) {
  const Box& b = marker.box;
  return out << nameOf(marker.kind) << " {" << b.xlo << ", " << b.ylo << ", " << b.xhi << ", "
             << b.yhi << "}";
}

Sketch::Sketch() {
  design.tech.unitsPerMicron = 1000;
  design.die = {-kHalfDie, -kHalfDie, kHalfDie, kHalfDie};
  for (const char* name : {"M1", "V1", "M2"}) {
    Layer& layer = design.tech.layers.emplace_back();
    layer.name = name;
    layer.width = 100;
  }
  design.tech.layers[kV1].isCut = true;
  design.tech.layers[kM2].isVertical = true;
  for (const char* name : {"a", "b", "c"}) design.nets.emplace_back().name = name;
  routing.resize(design.nets.size());
}

Sketch::Sketch(LayerId layer, std::initializer_list<std::string_view> statements) : Sketch() {
  for (const std::string_view statement : statements) rule(layer, statement);
}

Sketch& Sketch::rule(LayerId layer, std::string_view statement) {
  readLayerRule(wordsOf(statement), design.tech.unitsPerMicron, design.tech.layers[layer]);
  return *this;
}

Sketch& Sketch::routed(NetId net, LayerId layer, const Box& box) {
  routing[net].patches.push_back({layer, box});
  return *this;
}

Sketch& Sketch::fixed(NetId net, LayerId layer, const Box& box) {
  design.nets[net].specialWiring.patches.push_back({layer, box});
  return *this;
}

Sketch& Sketch::pin(NetId net, const std::vector<LayerBox>& shapes) {
  design.nets[net].pins.push_back({InstanceId::kNone, static_cast<int32_t>(design.ioPins.size())});
  IoPin& added = design.ioPins.emplace_back();
  added.net = net;
  added.shapes = shapes;
  return *this;
}

Sketch& Sketch::blockage(const Obstruction& shape) {
  design.blockages.push_back(shape);
  return *this;
}

Verdict Sketch::verdict() const {
  const std::vector<Shape> shapes = flatten(design);
  return Checker(design, shapes).check(routing);
}

Markers Sketch::markers() const {
  std::vector<Shape> shapes = flatten(design);
  const Checker checker(design, shapes);
  const Verdict all = checker.check(routing);
  EXPECT_THAT(all.unknownRules, testing::IsEmpty());
  for (const Violation& v : all.violations) {
    if (v.kind == ViolationKind::kOpen) continue;
    EXPECT_TRUE(v.first.kind == ShapeKind::kRouted || v.second.kind == ShapeKind::kRouted);
    const Box corner = boxOf(v.box.high());
    EXPECT_THAT(markersOf(checker.checkRegions(routing, {&corner, 1})),
                testing::Contains(Marker{v.kind, v.box}));
  }

  std::vector<Shape> scene = shapes;
  for (int32_t net = 0; net < routing.count(); ++net) {
    appendShapes(design.tech, routing[NetId{net}], NetId{net}, ShapeKind::kRouted, scene);
  }
  EXPECT_EQ(SceneChecker(design).isClean(scene),
            std::ranges::all_of(all.violations, needsWholeDesign));
  return markersOf(all.violations);
}

}  // namespace mikami::sketch
