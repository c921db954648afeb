#include "io/maze/grid_files.hpp"
#include "router/maze/grid_checker.hpp"
#include "tests/fuzz/fuzz.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace mikami;
  return fuzz(data, size, [](const NamedText& input) {
    // The grid, the netlist and the routes, each but the last ended by a bar.
    std::string_view rest = input.text;
    const auto nextFile = [&] {
      TextFile file{input.name, rest.substr(0, rest.find('|'))};
      rest.remove_prefix(std::min(file.text.size() + 1, rest.size()));
      return file;
    };
    const TextFile grid = nextFile();
    const GridBenchmark benchmark = parseGridBenchmark(grid, nextFile());
    checkGrid(benchmark, parseGridRouting(nextFile(), benchmark));
  });
}
