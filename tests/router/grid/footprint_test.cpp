#include "router/grid/footprint.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "tests/support/random_grid.hpp"

namespace mikami {
namespace {

using testing::IsEmpty;

constexpr Box kDie{-2000, -1000, 3000, 4000};
constexpr int kSeeds = 1500;
/// The middle one of three, so that it has vias both ways.
constexpr int kLevel = 1;
constexpr auto kMetal = static_cast<LayerId>(2 * kLevel);
constexpr auto kCut = static_cast<LayerId>(2 * kLevel + 1);

/// Sets of elements by column and row, without the empty ones.
using Elements = std::map<std::pair<int, int>, Cell>;

/// One figure on a random grid with random rules.
class Scene {
 public:
  Scene(int seed, bool hasRunLengthTable) : random_(seed), plan_(randomLayers(random_, 3, kDie)) {
    figure_.layer = oneIn(random_, 4) ? kCut : kMetal;
    figure_.box = boxOf(randomBox(random_, grown(kDie, 300)).centre());
    figure_.box.xhi += random_.between(50, oneIn(random_, 2) ? 200 : 4000);
    figure_.box.yhi += random_.between(50, oneIn(random_, 2) ? 200 : 4000);
    figure_.ends = random_.between(0, side::kAll);
    chooseRules(hasRunLengthTable);
  }

  [[nodiscard]] std::string description() const {
    const Box& box = figure_.box;
    const BasicRules& basic = rules_[indexOf(figure_.layer)].basic;
    return fmt::format("{} of {} by {} at ({}, {}), spacing {}, between centres {}, {} end rules",
                       figure_.layer == kCut ? "cut" : "metal", box.dx(), box.dy(), box.xlo,
                       box.ylo, basic.spacing, basic.centreSpacing, basic.endOfLineCount);
  }
  [[nodiscard]] IndexRange columns() const { return {0, layer().x.count}; }
  [[nodiscard]] IndexRange rows() const { return {0, layer().y.count}; }

  [[nodiscard]] Elements footprint(IndexRange someColumns, IndexRange someRows) const {
    Grid grid = plan_.view();
    grid.rules = rules_.data();
    Elements found;
    Footprint(grid, figure_)
        .forEachCell(SerialTeam{}, someColumns, someRows, [&](int column, int row, Cell elements) {
          if (elements == 0) return;
          EXPECT_TRUE(found.insert({{column, row}, elements}).second) << "visited twice";
        });
    return found;
  }

  /// Tries every element of the layer, as if it ran beside the figure for at least this length.
  [[nodiscard]] Elements bruteForce(Coord leastRunLength) const {
    Elements found;
    for (int row = 0; row < layer().y.count; ++row) {
      for (int column = 0; column < layer().x.count; ++column) {
        for (const auto& [element, own] : figuresAt(column, row)) {
          const Coord run = std::max(parallelRunLength(figure_.box, own.box), leastRunLength);
          if (own.layer == figure_.layer && clash(rules_[indexOf(own.layer)], figure_, own, run)) {
            found[{column, row}] |= cell::unit(element);
          }
        }
      }
    }
    return found;
  }

 private:
  [[nodiscard]] const GridLayer& layer() const { return plan_.layers()[kLevel]; }

  void chooseRules(bool hasRunLengthTable) {
    FigureRules& rules = rules_[indexOf(figure_.layer)];
    BasicRules& basic = rules.basic;
    rules.gridLayer = kLevel;
    rules.isCut = figure_.layer == kCut;
    basic.spacing = random_.between(60, 300);
    rules.routedReach = 2 * basic.spacing;
    if (rules.isCut) {
      basic.centreSpacing = oneIn(random_, 2) ? 2 * basic.spacing : 0;
      return;
    }
    basic.endOfLineCount = random_.between(0, 1);
    basic.endOfLines[0] = {.space = basic.spacing + 40, .width = 150, .within = 25};
    if (!hasRunLengthTable) return;
    basic.tableRows = 1;
    basic.tableColumns = 2;
    basic.tableRunLengths[1] = random_.between(100, 1000);
    basic.table[0][1] = 2 * basic.spacing;
  }

  [[nodiscard]] std::vector<std::pair<Element, Figure>> figuresAt(int column, int row) const {
    const GridLayer& on = layer();
    const Point at{on.x.at[column], on.y.at[row]};
    std::vector<std::pair<Element, Figure>> all{{Element::kUp, moved(on.up.bottom, at)},
                                                {Element::kUp, moved(on.up.cut, at)},
                                                {Element::kDown, moved(on.downPad, at)}};
    if (on.eastRate > 0 && column + 1 < on.x.count) {
      const Point to{on.x.at[column + 1], at.y};
      all.emplace_back(Element::kEast, on.wire(at, to));
    }
    if (on.northRate > 0 && row + 1 < on.y.count) {
      const Point to{at.x, on.y.at[row + 1]};
      all.emplace_back(Element::kNorth, on.wire(at, to));
    }
    return all;
  }

  Random random_;
  GridPlan plan_;
  std::array<FigureRules, 5> rules_;
  Figure figure_;
};

Elements without(Elements elements, const Elements& others) {
  for (const auto& [place, bits] : others) elements[place] &= ~bits;
  std::erase_if(elements, [](const auto& entry) { return entry.second == 0; });
  return elements;
}

TEST(Footprint, HoldsExactlyTheElementsThatClash) {
  int nonEmpty = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Scene scene(seed, false);
    const Elements expected = scene.bruteForce(0);
    const Elements found = scene.footprint(scene.columns(), scene.rows());
    ASSERT_THAT(without(expected, found), IsEmpty()) << scene.description();
    ASSERT_THAT(without(found, expected), IsEmpty()) << scene.description();
    nonEmpty += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(nonEmpty, kSeeds * 9 / 10);
}

// A step of wire does not know how long its wire will be, so it may be taken to be long.
TEST(Footprint, LiesBetweenTheShortestAndTheLongestParallelRun) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Scene scene(seed, true);
    const Elements found = scene.footprint(scene.columns(), scene.rows());
    ASSERT_THAT(without(scene.bruteForce(0), found), IsEmpty()) << scene.description();
    ASSERT_THAT(without(found, scene.bruteForce(kMaxCoord)), IsEmpty()) << scene.description();
  }
}

// Otherwise a net would lift other pressure from its window than it put on the grid.
TEST(Footprint, IsTheSameWithinAnyWindow) {
  Random random(1);
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Scene scene(seed, true);
    const Box limits = randomBox(random, {0, 0, scene.columns().stop, scene.rows().stop});
    const IndexRange columns{limits.xlo, limits.xhi};
    const IndexRange rows{limits.ylo, limits.yhi};
    Elements expected = scene.footprint(scene.columns(), scene.rows());
    std::erase_if(expected, [&](const auto& entry) {
      return !columns.holds(entry.first.first) || !rows.holds(entry.first.second);
    });
    ASSERT_EQ(scene.footprint(columns, rows), expected) << scene.description();
  }
}

}  // namespace
}  // namespace mikami
