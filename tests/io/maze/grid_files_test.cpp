#include "io/maze/grid_files.hpp"

#include <gtest/gtest.h>

#include "router/model/errors.hpp"
#include "tests/support/grids.hpp"

namespace mikami {
namespace {

constexpr const char* kGrid = "2 1 5 7\n1 -1\n3 4\n";
constexpr const char* kNetlist = "1\n9 1 0 0 2 1 0\n";

std::string refusalOf(const std::string& grid, const std::string& netlist,
                      const std::string& routes = "0") {
  try {
    parseGridRouting({"a.route", routes}, parsedGrid(grid, netlist));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(GridFiles, WriteWhatTheyRead) {
  const GridBenchmark benchmark = parsedGrid(kGrid, kNetlist);
  EXPECT_EQ(benchmark.costs[benchmark.indexOf({1, 0, 0})], 3);
  EXPECT_EQ(gridText(benchmark), kGrid);
  EXPECT_EQ(netlistText(benchmark), kNetlist);
  const std::string routes = "1\n9\n1 0 0\n3 0 0\n2 0 0\n2 1 0\n0\n";
  EXPECT_EQ(routeText(benchmark, parseGridRouting({"a.route", routes}, benchmark)), routes);
}

TEST(GridFiles, TakeAByteOrderMarkTabsCrlfAndNoFinalNewline) {
  const GridBenchmark benchmark = parsedGrid(
      "\xEF\xBB\xBF"
      "2\t1 5 7\r\n1 -1\r\n\r\n3 4",
      "1\r\n9 1 0 0\t2 1 0");
  EXPECT_EQ(gridText(benchmark) + netlistText(benchmark), std::string(kGrid) + kNetlist);
}

TEST(GridFiles, NameTheFileTheLineAndTheCause) {
  const auto expect = [](const std::string& refusal, const std::string& place,
                         const std::string& cause) {
    EXPECT_TRUE(refusal.starts_with(place) && refusal.find(cause) != std::string::npos) << refusal;
  };
  expect(refusalOf("2 1 5 7\n1 1\n3", kNetlist), "a.grid:3", "truncated");
  expect(refusalOf("2 1 5 7\n1 -2\n3 4", kNetlist), "a.grid:2", "a cell's cost");
  expect(refusalOf("2 1 5 7\n1 1\n3 4\n5", kNetlist), "a.grid:4", "the end of the file");
  expect(refusalOf("30000 30000 5 7", kNetlist), "a.grid:1", "past the limit");
  expect(refusalOf(kGrid, "1\n9 1 2 0 2 1 0"), "a.nl:2", "x must be");
  expect(refusalOf(kGrid, "2\n9 1 0 0 2 1 0\n9 2 0 0 1 1 0"), "a.nl:3", "net 9 is listed twice");
  expect(refusalOf(kGrid, "2\n9 1 0 0 2 1 0\n8 2 0 0 2 1 0"), "a.nl:3", "nets 9 and 8");
  expect(refusalOf(kGrid, kNetlist, "1\n4\n0"), "a.route:2", "no net 4");
  expect(refusalOf(kGrid, kNetlist, "1\n9\n1 0 1\n0"), "a.route:3", "y must be");
}

}  // namespace
}  // namespace mikami
