#include "router/grid/cell.hpp"

#include <gtest/gtest.h>

#include <array>

#include "tests/support/random_grid.hpp"

namespace mikami {
namespace {

constexpr std::array kElements{Element::kEast, Element::kNorth, Element::kUp, Element::kDown};
constexpr Cell kAllPressure = (1U << cell::kHistoryShift) - 1;

TEST(CellWord, HasFieldsThatFillItAndDoNotOverlap) {
  std::vector<Cell> fields{cell::kMaxHistory << cell::kHistoryShift,
                           cell::kMaxFlaws << cell::kFlawShift,
                           cell::kInGuide,
                           cell::kSourceLine,
                           cell::kTargetLine,
                           cell::kLineIsVertical,
                           cell::kPinGate};
  for (const Element element : kElements) fields.push_back(cell::blocking(cell::unit(element)));
  Cell used = 0;
  for (const Cell field : fields) {
    EXPECT_EQ(used & field, 0U) << std::hex << field;
    used |= field;
  }
  EXPECT_EQ(used, ~Cell{0});
}

TEST(CellWord, CountsEachElementApartWhateverTheOthersHold) {
  Random random(1);
  for (int trial = 0; trial < 100'000; ++trial) {
    const Cell word = (Cell(random.between(0, 0xffff)) << 16U) | random.between(0, 0xffff);
    Cell elements = 0;
    for (const Element element : kElements) elements |= oneIn(random, 2) ? cell::unit(element) : 0;
    const Cell pressed = cell::pressed(word, elements);
    const Cell relieved = cell::relieved(pressed, elements);
    for (const Element element : kElements) {
      const uint32_t before = cell::pressure(word, element);
      const bool counts = (elements & cell::unit(element)) != 0 && before < cell::kSaturated;
      const uint32_t after = counts ? before + 1 : before;
      ASSERT_EQ(cell::pressure(pressed, element), after) << std::hex << word;
      ASSERT_EQ(cell::pressure(relieved, element), after < cell::kSaturated ? before : after);
    }
    ASSERT_EQ(pressed & ~kAllPressure, word & ~kAllPressure);
    ASSERT_EQ(relieved & ~kAllPressure, word & ~kAllPressure);
  }
}

TEST(CellWord, SaturatesWithoutEverLookingBlockedOrFree) {
  for (const Element element : kElements) {
    const Cell unit = cell::unit(element);
    Cell word = 0;
    for (int i = 0; i < 100; ++i) word = cell::pressed(word, unit);
    EXPECT_EQ(word, cell::kSaturated * unit);
    for (int i = 0; i < 100; ++i) word = cell::relieved(word, unit);
    EXPECT_EQ(word, cell::kSaturated * unit);
  }
}

TEST(CellWord, StaysBlockedUnderPressureAndRelief) {
  for (const Element element : kElements) {
    const Cell unit = cell::unit(element);
    const Cell word = cell::pressed(0, unit) | cell::blocking(unit);
    EXPECT_EQ(word, cell::kBlocked * unit);
    EXPECT_EQ(cell::pressed(word, unit), word);
    EXPECT_EQ(cell::relieved(word, unit), word);
  }
}

TEST(CellWord, FlawsStopAtTheirLimitAndAFullHistoryFallsBackByHalf) {
  Cell fought = 0;
  Cell flawed = 0;
  uint32_t history = 0;
  for (uint32_t count = 1; count < 100; ++count) {
    fought = cell::withMoreHistory(fought, false);
    flawed = cell::withMoreHistory(flawed, true);
    history = history < cell::kMaxHistory ? history + 1 : (history + 1) / 2;
    ASSERT_EQ(cell::history(flawed), history);
    ASSERT_EQ(cell::flaws(flawed), std::min(count, cell::kMaxFlaws));
    ASSERT_EQ(fought, history << cell::kHistoryShift);
    ASSERT_EQ(flawed, fought | (cell::flaws(flawed) << cell::kFlawShift));
  }
}

}  // namespace
}  // namespace mikami
