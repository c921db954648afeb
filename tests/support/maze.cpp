#include "tests/support/maze.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tests/support/random_grid.hpp"
#include "tools/generate/process.hpp"

namespace mikami {
namespace {

constexpr std::string_view kDef = R"(VERSION 5.8 ;
DESIGN maze ;
UNITS DISTANCE MICRONS 1000 ;
DIEAREA ( 0 0 ) ( {0} {0} ) ;
PINS {1} ;
{2}END PINS
BLOCKAGES {3} ;
{4}END BLOCKAGES
NETS {5} ;
{6}END NETS
END DESIGN
)";

std::string netName(size_t net) { return fmt::format("n{}", net); }

std::string blockageText(Tile tile) {
  const Point low{tile.x * Maze::kTileSide, tile.y * Maze::kTileSide};
  return fmt::format("- LAYER M{} RECT ( {} {} ) ( {} {} ) ;\n", 2 + tile.level, low.x, low.y,
                     low.x + Maze::kTileSide, low.y + Maze::kTileSide);
}

std::string pinText(const std::string& name, const std::string& net, Tile tile) {
  return fmt::format("- {} + NET {} + LAYER M{} ( -100 -100 ) ( 100 100 ) + PLACED ( {} {} ) N ;\n",
                     name, net, 2 + tile.level, tile.x * Maze::kTileSide + Maze::kTileSide / 2,
                     tile.y * Maze::kTileSide + Maze::kTileSide / 2);
}

}  // namespace

Maze Maze::random(int side, uint64_t seed) {
  Random random(seed);
  Maze maze(side);
  // Two layers of free tiles stop forming one network at a little over a half.
  const int32_t blockedPercent = random.between(10, 55);
  std::vector<Tile> sites;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      for (const int level : {0, 1}) {
        if (random.between(0, 99) < blockedPercent) maze.blocked_.insert({x, y, level});
      }
      // No pin lies in the ring around another.
      if (x % 2 == 0 && y % 2 == 0) sites.push_back({x, y, random.between(0, 1)});
    }
  }
  random.shuffle(sites);
  for (int nets = random.between(1, 4); nets > 0; --nets) {
    const std::vector<Tile> pins(sites.end() - random.between(2, 3), sites.end());
    sites.resize(sites.size() - pins.size());
    for (const Tile pin : pins) {
      maze.blocked_.erase(pin);
      if (oneIn(random, 12)) maze.enclose(pin);
    }
    maze.addNet(pins);
  }
  return maze;
}

Maze Maze::wall(int side, bool isVertical) {
  Maze maze(side);
  const auto tile = [isVertical](int across, int along) {
    return isVertical ? Tile{across, along} : Tile{along, across};
  };
  for (int along = 0; along + 1 < side; ++along) {
    maze.blockBothLayers(tile(side / 2, along).x, tile(side / 2, along).y);
  }
  maze.addNet({tile(side / 2 - 1, 0), tile(side / 2 + 1, 0)});
  return maze;
}

Maze Maze::spiral(int side) {
  Maze maze(side);
  const int middle = side / 2;
  // Two corridors wind outwards round each other, and meet only where the two walls end.
  for (const int sign : {1, -1}) {
    Point at{middle, middle};
    Point heading{sign, 0};
    const auto isWithinRim = [&] { return contains(Box{1, 1, side - 2, side - 2}, at); };
    for (int turn = 0; isWithinRim(); ++turn) {
      for (int left = 2 + 4 * (turn / 2); left > 0 && isWithinRim(); --left, at = at + heading) {
        maze.blockBothLayers(at.x, at.y);
      }
      heading = {-heading.y, heading.x};
    }
  }
  maze.addNet({{middle, middle - 1, 0}, {middle, middle + 1, 1}});
  return maze;
}

void Maze::enclose(Tile tile) {
  for (int x = tile.x - 1; x <= tile.x + 1; ++x) {
    for (int y = tile.y - 1; y <= tile.y + 1; ++y) {
      if ((x != tile.x || y != tile.y) && isInside({x, y})) blockBothLayers(x, y);
    }
  }
}

bool Maze::isInside(Tile tile) const {
  return std::min(tile.x, tile.y) >= 0 && std::max(tile.x, tile.y) < side_;
}

std::set<Tile> Maze::flood(Tile start) const {
  std::set<Tile> reached;
  for (std::vector<Tile> front{start}; !front.empty();) {
    const Tile tile = front.back();
    front.pop_back();
    if (!isInside(tile) || blocked_.contains(tile) || !reached.insert(tile).second) continue;
    const auto [x, y, level] = tile;
    front.insert(front.end(), {{x - 1, y, level},
                               {x + 1, y, level},
                               {x, y - 1, level},
                               {x, y + 1, level},
                               {x, y, 1 - level}});
  }
  return reached;
}

std::set<std::string> Maze::unroutableNets() const {
  std::set<std::string> names;
  for (size_t net = 0; net < nets_.size(); ++net) {
    const std::set<Tile> reached = flood(nets_[net].front());
    const auto isReached = [&reached](Tile pin) { return reached.contains(pin); };
    if (!std::ranges::all_of(nets_[net], isReached)) names.insert(netName(net));
  }
  return names;
}

LoadedDesign Maze::load() const {
  std::string pins;
  std::string nets;
  int pinCount = 0;
  for (size_t net = 0; net < nets_.size(); ++net) {
    nets += "- " + netName(net);
    for (const Tile tile : nets_[net]) {
      const std::string name = fmt::format("p{}", pinCount++);
      pins += pinText(name, netName(net), tile);
      nets += fmt::format(" ( PIN {} )", name);
    }
    nets += " ;\n";
  }
  std::string blockages;
  for (const Tile tile : blocked_) blockages += blockageText(tile);
  return parseDesign({{"tech.lef", generate::technologyLefText()}},
                     {"maze.def", fmt::format(kDef, side_ * kTileSide, pinCount, pins,
                                              blocked_.size(), blockages, nets_.size(), nets)});
}

RouteOptions Maze::options() {
  RouteOptions options;
  options.lowest = LayerId{2};  // Cut layers count too.
  options.highest = LayerId{4};
  options.verify = true;
  return options;
}

}  // namespace mikami
