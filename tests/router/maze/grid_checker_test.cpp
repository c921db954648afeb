#include <gtest/gtest.h>

#include "io/maze/grid_files.hpp"
#include "tests/support/grids.hpp"

namespace mikami {
namespace {

/// Net 1 starts on a blocked cell, and net 2 is a via.
GridVerdict verdictOn(const std::string& first, const std::string& second = "1 2 0 3 2 0 2 2 0") {
  const GridBenchmark benchmark = parsedGrid(
      "3 3 5 7\n"
      "-1 2 1\n 1 3 1\n 1 -1 1\n"
      " 1 1 1\n 1 4 1\n 1  1 1\n",
      "2\n1 1 0 0 2 1 1\n2 1 2 0 2 2 0\n");
  const std::string text = "2\n1 " + first + " 0\n2 " + second + " 0\n";
  return checkGrid(benchmark, parseGridRouting({"a.route", text}, benchmark));
}

std::string faultsOf(const GridVerdict& verdict) {
  std::string names;
  for (const GridViolation& violation : verdict.violations) names += nameOf(violation.fault);
  return names;
}

TEST(GridChecker, AddsUpCellsBendsAndViasInEitherDirection) {
  for (const char* path :
       {"1 0 0  1 1 0  1 1 1  3 1 1  2 1 1", "2 1 1  3 1 1  1 1 1  1 1 0  1 0 0"}) {
    const GridVerdict verdict = verdictOn(path);
    EXPECT_EQ(faultsOf(verdict), "");
    EXPECT_EQ(verdict.routedNets, 2);
    EXPECT_EQ(verdict.cost, (1 + 2 + 3 + 4) + 5 + 7 + (1 + 7 + 1));
  }
}

TEST(GridChecker, ChargesNoBendAtAVia) {
  EXPECT_EQ(verdictOn("1 0 0  1 1 0  3 1 0  2 1 0  2 1 1").bends, 0);
}

TEST(GridChecker, NamesEachFault) {
  EXPECT_EQ(faultsOf(verdictOn("")), "Open");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 1 0  1 1 1")), "Open");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 1 1  3 1 1  2 1 1")), "Gap");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 1 0  1 1 1  2 1 1")), "Gap");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 0 1  1 0 2  1 1 2  1 1 1  3 1 1  2 1 1")), "Blocked");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 1 0  1 2 0  1 2 1  1 1 1  3 1 1  2 1 1")), "Short");
  EXPECT_EQ(faultsOf(verdictOn("1 0 0  1 1 0  1 0 0  1 0 1  1 1 1  3 1 1  2 1 1")), "Loop");
}

TEST(GridChecker, NamesBothNetsOfAShort) {
  const GridVerdict verdict =
      verdictOn("1 0 0  1 1 0  1 1 1  3 1 1  2 1 1", "1 2 0  1 1 0  3 1 0  2 1 0  2 2 0");
  ASSERT_EQ(faultsOf(verdict), "Short");
  EXPECT_EQ(verdict.violations[0].net, 1);
  EXPECT_EQ(verdict.violations[0].other, 0);
  EXPECT_EQ(verdict.violations[0].at, (GridCell{0, 1, 0}));
}

}  // namespace
}  // namespace mikami
