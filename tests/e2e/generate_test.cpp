#include "router/model/shapes.hpp"
#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using Generate = CommandFixture;

constexpr const char* kTile = "generate --lef tech.lef --lef cells.lef --def placed.def --tile ";

int64_t netsAcrossTiles(const Design& design) {
  const auto tileOf = [](const std::string& name) { return name.substr(0, name.find('_')); };
  return std::ranges::count_if(design.nets, [&](const Net& net) {
    return std::ranges::any_of(net.pins, [&](PinRef pin) {
      return pin.instance != InstanceId::kNone &&
             tileOf(design.instances[pin.instance].name) != tileOf(net.name);
    });
  });
}

TEST_F(Generate, TilesHaveAllCellsAndSomeNetsAcrossThemAndRouteClean) {
  generate(600);
  ASSERT_THAT(mikami(kTile + std::string("3x2 -o tiled")), exitsWith(0));
  const Design tile = readRouted("placed.def");
  const Design tiled = readRouted("tiled/placed.def");
  EXPECT_EQ(tiled.instances.size(), 6 * tile.instances.size());
  EXPECT_EQ(tiled.ioPins.size(), 6 * tile.ioPins.size());
  EXPECT_EQ(flatten(tiled).size(), 6 * flatten(tile).size());
  EXPECT_GE(tiled.die.dx(), 3 * tile.die.dx());
  EXPECT_GT(netsAcrossTiles(tiled), 0);
  EXPECT_THAT(route("--def tiled/placed.def -o routed.def"), exitsWith(0));
}

TEST_F(Generate, OneTileHasTheShapesOfItsDesign) {
  ASSERT_THAT(mikami(kTile + std::string("1x1 -o tiled")), exitsWith(0));
  const auto boxesOf = [this](const std::string& name) {
    std::multiset<std::tuple<LayerId, Coord, Coord, Coord, Coord>> boxes;
    for (const Shape& s : flatten(readRouted(name))) {
      boxes.emplace(s.layer, s.box.xlo, s.box.ylo, s.box.xhi, s.box.yhi);
    }
    return boxes;
  };
  EXPECT_TRUE(boxesOf("tiled/placed.def") == boxesOf("placed.def"));
}

TEST_F(Generate, RefusesBadTilings) {
  const std::string before = read("placed.def");
  EXPECT_THAT(mikami(kTile + std::string("3 -o tiled")), failsWith(2, "8x7"));
  EXPECT_THAT(mikami(kTile + std::string("60000x60000 -o tiled")), failsWith(2, "nets and cells"));
  EXPECT_THAT(mikami(kTile + std::string("2x2 -o .")), failsWith(2, "would replace"));
  EXPECT_EQ(read("placed.def"), before);
}

TEST_F(Generate, CongestionLengthensTheWires) {
  const auto wireAt = [this](const std::string& percent) -> double {
    EXPECT_THAT(mikami("generate --nets 200 -o . --congestion " + percent), exitsWith(0));
    EXPECT_THAT(route("--def placed.def -o routed.def --report r.json"), exitsWith(0));
    return readJson("r.json").at("route__wirelength");
  };
  const double usual = wireAt("100");
  EXPECT_GT(wireAt("200"), 1.1 * usual);
}

}  // namespace
}  // namespace mikami
