#include "io/maze/grid_files.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <unordered_map>
#include <unordered_set>

#include "io/text/files.hpp"
#include "io/text/tokenizer.hpp"

namespace mikami {
namespace {

void expectEnd(Tokenizer& words, std::string_view after) {
  if (!words.atEnd()) words.failExpected(fmt::format("the end of the file after {}", after));
}

int16_t readCost(Tokenizer& words) {
  // A large grid has a hundred million of these, nearly all in this form.
  const std::string_view word = words.peek();
  int16_t cost = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), cost);
  if (error != std::errc() || stop != word.data() + word.size() || cost < GridBenchmark::kBlocked ||
      cost > GridBenchmark::kMaxCost) {
    return static_cast<int16_t>(
        words.integer("a cell's cost", GridBenchmark::kBlocked, GridBenchmark::kMaxCost));
  }
  words.next();
  return cost;
}

GridBenchmark parseGrid(const TextFile& file) {
  Tokenizer words(file);
  GridBenchmark grid;
  grid.width = words.integer("the width", 1, GridBenchmark::kMaxSide);
  grid.height = words.integer("the height", 1, GridBenchmark::kMaxSide);
  if (grid.width * grid.height > GridBenchmark::kMaxCellsPerLayer) {
    words.fail(fmt::format("a layer of {} by {} is past the limit of {} cells", grid.width,
                           grid.height, GridBenchmark::kMaxCellsPerLayer));
  }
  grid.bendPenalty = words.integer("the bend penalty", 0, GridBenchmark::kMaxCost);
  grid.viaPenalty = words.integer("the via penalty", 0, GridBenchmark::kMaxCost);
  grid.costs.reserve(std::min(grid.cellCount(), file.text.size()));
  while (grid.costs.size() < grid.cellCount()) grid.costs.push_back(readCost(words));
  expectEnd(words, fmt::format("two layers of {} by {} costs", grid.width, grid.height));
  return grid;
}

/// The rest of `layer x y`, whose layer has been read.
GridCell readCell(Tokenizer& words, const GridBenchmark& grid, int32_t layer) {
  const int32_t x = words.integer("x", 0, grid.width - 1);
  return {layer - 1, x, words.integer("y", 0, grid.height - 1)};
}

int32_t readNetId(Tokenizer& words, std::unordered_set<int32_t>& seen) {
  const int32_t id = words.integer("a net's id", 0, INT32_MAX);
  if (!seen.insert(id).second) words.fail(fmt::format("net {} is listed twice", id));
  return id;
}

std::vector<GridNet> parseNetlist(const TextFile& file, const GridBenchmark& grid) {
  Tokenizer words(file);
  std::vector<GridNet> nets;
  std::unordered_set<int32_t> ids;
  std::unordered_map<size_t, int32_t> pinOwners;
  const auto readPin = [&](int32_t id) {
    const GridCell pin = readCell(words, grid, words.integer("a layer", 1, GridBenchmark::kLayers));
    const int32_t owner = pinOwners.try_emplace(grid.indexOf(pin), id).first->second;
    if (owner != id) words.fail(fmt::format("nets {} and {} have a pin on one cell", owner, id));
    return pin;
  };
  const int32_t count = words.integer("the number of nets", 0, INT32_MAX);
  while (std::ssize(nets) < count) {
    const int32_t id = readNetId(words, ids);
    nets.push_back({id, readPin(id), readPin(id)});
  }
  expectEnd(words, fmt::format("{} nets", count));
  return nets;
}

}  // namespace

GridBenchmark parseGridBenchmark(const TextFile& grid, const TextFile& netlist) {
  GridBenchmark benchmark = parseGrid(grid);
  benchmark.nets = parseNetlist(netlist, benchmark);
  return benchmark;
}

GridBenchmark readGridBenchmark(const GridPaths& paths) {
  const std::string grid = readFile(paths.grid);
  const std::string netlist = readFile(paths.netlist);
  return parseGridBenchmark({paths.grid.string(), grid}, {paths.netlist.string(), netlist});
}

GridRouting parseGridRouting(const TextFile& file, const GridBenchmark& benchmark) {
  std::unordered_map<int32_t, size_t> netWithId;
  for (size_t net = 0; net < benchmark.nets.size(); ++net) netWithId[benchmark.nets[net].id] = net;
  Tokenizer words(file);
  GridRouting routing(benchmark.nets.size());
  std::unordered_set<int32_t> ids;
  const int32_t count = words.integer("the number of nets", 0, INT32_MAX);
  while (std::ssize(ids) < count) {
    const int32_t id = readNetId(words, ids);
    const auto net = netWithId.find(id);
    if (net == netWithId.end()) words.fail(fmt::format("the netlist has no net {}", id));
    while (const int32_t layer = words.integer("a layer", 0, GridCell::kVia + 1)) {
      routing[net->second].push_back(readCell(words, benchmark, layer));
    }
  }
  expectEnd(words, fmt::format("{} nets", count));
  return routing;
}

GridRouting readGridRouting(const std::filesystem::path& path, const GridBenchmark& benchmark) {
  const std::string text = readFile(path);
  return parseGridRouting({path.string(), text}, benchmark);
}

std::string gridText(const GridBenchmark& benchmark) {
  std::string text = fmt::format("{} {} {} {}\n", benchmark.width, benchmark.height,
                                 benchmark.bendPenalty, benchmark.viaPenalty);
  int32_t x = 0;
  for (const int16_t cost : benchmark.costs) {
    const fmt::format_int digits(cost);
    text.append(digits.data(), digits.size());
    x = x + 1 < benchmark.width ? x + 1 : 0;
    text += x == 0 ? '\n' : ' ';
  }
  return text;
}

std::string netlistText(const GridBenchmark& benchmark) {
  std::string text = fmt::format("{}\n", benchmark.nets.size());
  for (const auto& [id, from, to] : benchmark.nets) {
    text += fmt::format("{} {} {} {} {} {} {}\n", id, from.layer + 1, from.x, from.y, to.layer + 1,
                        to.x, to.y);
  }
  return text;
}

std::string routeText(const GridBenchmark& benchmark, const GridRouting& routing) {
  std::string text = fmt::format("{}\n", routing.size());
  for (size_t net = 0; net < routing.size(); ++net) {
    text += fmt::format("{}\n", benchmark.nets[net].id);
    for (const GridCell cell : routing[net]) {
      fmt::format_to(std::back_inserter(text), FMT_COMPILE("{} {} {}\n"), cell.layer + 1, cell.x,
                     cell.y);
    }
    text += "0\n";
  }
  return text;
}

}  // namespace mikami
