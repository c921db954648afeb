#include "tests/support/grids.hpp"

#include "io/maze/grid_files.hpp"
#include "tools/generate/generate_grid.hpp"
#include "tools/generate/random.hpp"

namespace mikami {

GridBenchmark parsedGrid(const std::string& grid, const std::string& netlist) {
  return parseGridBenchmark({"a.grid", grid}, {"a.nl", netlist});
}

GridBenchmark randomBenchmark(uint64_t seed) {
  generate::Random random(seed);
  GridOptions options{.width = random.between(16, 50) * 2 + 1,
                      .height = random.between(16, 50) * 2 + 1,
                      .nets = random.between(5, 15),
                      .obstaclePercent = random.between(0, 25),
                      .seed = seed};
  GridBenchmark benchmark = generateGrid(options);
  benchmark.bendPenalty = random.between(0, 30);
  benchmark.viaPenalty = random.between(0, 30);
  const int32_t dearest = seed % 2 == 0 ? 1 : 9;
  for (int16_t& cost : benchmark.costs) {
    if (cost != GridBenchmark::kBlocked) cost = static_cast<int16_t>(random.between(1, dearest));
  }
  return benchmark;
}

GridBenchmark serpentine(int walls, int height) {
  GridBenchmark benchmark{2 * walls + 1, height, 1, 1, {}, {}};
  benchmark.costs.assign(benchmark.cellCount(), 1);
  for (int wall = 0; wall < walls; ++wall) {
    for (int y = wall % 2; y < height - 1 + wall % 2; ++y) {
      for (const int layer : {0, 1}) {
        benchmark.costs[benchmark.indexOf({layer, 2 * wall + 1, y})] = GridBenchmark::kBlocked;
      }
    }
  }
  benchmark.nets.push_back({1, {0, 0, 0}, {0, 2 * walls, height / 2}});
  return benchmark;
}

GridResult routeGridOn(Backend& backend, const GridBenchmark& benchmark,
                       const std::string& settings) {
  RouteOptions options;
  options.strategy = withSettings(kGridStrategy, settings);
  options.verify = true;
  return routeGrid(benchmark, options, [&backend]() -> Backend& { return backend; });
}

}  // namespace mikami
